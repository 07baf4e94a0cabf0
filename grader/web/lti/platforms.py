"""Registering a platform, and the addresses that belong to it."""

import contextlib
import ipaddress
import re
from collections.abc import Callable

import httpx
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.locale import msg
from grader.web.refusal import Code, Refusal
from grader.web.storage.lti_tables import Identity, Platform

_MOODLE = {"auth_url": "auth", "token_url": "token", "jwks_url": "certs"}


def origin_of(url: str) -> str:
    """As a browser writes it, or empty for what is no plain web address."""
    with contextlib.suppress(httpx.InvalidURL, ValueError):
        parts = httpx.URL(str(httpx.URL(url)))  # `HTTPS:` keeps its default port the first time
        origin = f"{parts.scheme}://{parts.netloc.decode()}"
        plain = re.fullmatch(r"https?://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", origin)
        if plain and not parts.userinfo and "\\" not in url:
            return origin
    return ""


def is_local(url: str) -> bool:
    with contextlib.suppress(ValueError):
        host = httpx.URL(url).host
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    return False


def check_address(platform: Platform, url: str) -> str:
    if not platform.enabled or origin_of(url) not in platform.origins:
        raise Refusal(
            Code.FORBIDDEN,
            msg(
                "{address} is not a registered address of {platform}. "
                "The judge's administrator can add it.",
                address=origin_of(url) or url[:100],
                platform=platform.name,
            ),
        )
    return url


def other_origins(platform: Platform) -> list[str]:
    """Those that the administrator added."""
    implied = {origin_of(getattr(platform, name)) for name in _MOODLE}
    return [each for each in platform.origins if each not in implied]


def register(db: Session, platform: Platform, field: Callable[[str], str]) -> None:
    """Fills in a new or stored platform from the administrator's form."""
    names = ("name", "issuer", "client_id", "audience", "match_by", *_MOODLE)
    given = {name: field(name).strip() for name in names}
    deployments = field("deployments").replace(",", " ").split()
    if not (given["name"] and given["issuer"] and given["client_id"] and deployments):
        raise Refusal(Code.INVALID, msg("Give a name, an issuer, a client id and a deployment id."))
    if not any(given[name] for name in _MOODLE):
        home = given["issuer"].rstrip("/")
        given |= {name: f"{home}/mod/lti/{page}.php" for name, page in _MOODLE.items()}
    urls = [*(given[name] for name in _MOODLE), *field("origins").replace(",", " ").split()]
    for url in urls:
        if not origin_of(url) or not (origin_of(url).startswith("https:") or is_local(url)):
            raise Refusal(
                Code.INVALID,
                msg("“{url}” should be an address such as https://lms.example.edu.", url=url[:100]),
            )
    same = select(Platform).filter_by(issuer=given["issuer"], client_id=given["client_id"])
    if db.scalar(same) not in (None, platform):
        raise Refusal(Code.INVALID, msg("That issuer and client id are registered already."))
    known = select(Identity.user_id).filter_by(platform_id=platform.id).limit(1)
    if given["issuer"] != platform.issuer and db.scalar(known):
        raise Refusal(
            Code.INVALID,
            msg(
                "Another issuer may give the same user ids to other people. "
                "Register it as a new course system."
            ),
        )
    for name, value in given.items():
        setattr(platform, name, value)
    platform.deployments, platform.origins = deployments, list(dict.fromkeys(map(origin_of, urls)))
    platform.enabled = not field("disabled")
    db.add(platform)
