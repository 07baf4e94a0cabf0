"""The two legs of a launch: sending a browser to its platform, and checking what it brings back."""

import contextlib
import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import httpx
from joserfc import jws, jwt
from joserfc.errors import ClaimError, ExpiredTokenError, JoseError
from pydantic import ValidationError
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.locale import msg
from grader.web.auth.accounts import new_secret
from grader.web.lti.client import Client
from grader.web.lti.messages import Launch
from grader.web.lti.platforms import origin_of
from grader.web.refusal import Code, Refusal
from grader.web.storage.lti_tables import PendingLaunch, Platform
from grader.web.storage.tables import now

LIFETIME = timedelta(minutes=15)  # of each step
CLOCK_SKEW_SECONDS = 60
_MOST_CHARACTERS = 5000  # of a request to sign in, which must fit in a URL
_SIGNATURES = jws.JWSRegistry(algorithms=["RS256", "RS384", "RS512"], strict_check_header=False)


def refused(cause: str) -> Refusal:
    return Refusal(
        Code.FORBIDDEN,
        msg("The launch is refused: {cause}. Open the link in your course again.", cause=cause),
    )


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def keep(db: Session, platform: Platform, step: str, data: dict[str, Any]) -> str:
    """A secret with which `take` gives the data back, once."""
    db.execute(delete(PendingLaunch).where(PendingLaunch.expires_at < now()))
    secret = new_secret()
    row = PendingLaunch(sha256=digest(step + secret), platform_id=platform.id, data=data)
    row.expires_at = now() + LIFETIME
    db.add(row)
    return secret


def take(db: Session, step: str, secret: str) -> tuple[Platform, dict[str, Any]]:
    wanted = PendingLaunch.sha256 == digest(step + secret), PendingLaunch.expires_at > now()
    taken = delete(PendingLaunch).where(*wanted)
    row = db.execute(taken.returning(PendingLaunch.platform_id, PendingLaunch.data)).first()
    if row is None or not (platform := db.get_one(Platform, row.platform_id)).enabled:
        raise refused(msg("it was used already, has expired, or did not start here"))
    return platform, row.data


def begin(db: Session, asked: Mapping[str, str], own_url: str, browser: str) -> str:
    """Where to send a browser that a platform has sent to sign in."""
    named = select(Platform).filter_by(issuer=asked["iss"], enabled=True)
    found = [
        each
        for each in db.scalars(named)
        if asked["client_id"] in ("", each.client_id)
        and (asked["client_id"] or asked["lti_deployment_id"] in ("", *each.deployments))
    ]
    if len(found) != 1:
        raise refused(
            msg(
                "no platform is registered with the issuer “{issuer}” and the client id “{client}”",
                issuer=asked["iss"][:200],
                client=asked["client_id"][:200],
            )
        )
    if not asked["login_hint"] or sum(map(len, asked.values())) > _MOST_CHARACTERS:
        raise _wrong("login_hint")
    if origin_of(asked["target_link_uri"]) != own_url:
        raise _wrong("target_link_uri")
    platform, nonce = found[0], new_secret()
    kept = {"nonce": nonce, "browser": digest(browser), "deployment": asked["lti_deployment_id"]}
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": f"{own_url}/lti/launch",
        "state": keep(db, platform, "state", kept),
        "nonce": nonce,
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if asked[name]},
    }
    return str(httpx.URL(platform.auth_url).copy_merge_params(query))


def verify(client: Client, platform: Platform, kept: dict[str, Any], token: str) -> dict[str, Any]:
    """The claims of an id token, if it answers the request that `begin` made."""
    claims = _signed_claims(client, platform, token)
    rules = jwt.JWTClaimsRegistry(
        leeway=CLOCK_SKEW_SECONDS,
        iss={"essential": True, "value": platform.issuer},
        exp={"essential": True},
        iat={"essential": True},
        sub={"essential": True},
    )
    try:
        rules.validate(claims)
        launch = Launch.model_validate(claims)
    except ExpiredTokenError:
        raise refused(msg("it has expired")) from None
    except ClaimError as error:
        raise _wrong(error.claim) from None
    except ValidationError as error:
        raise _wrong(str(error.errors()[0]["loc"][0]).rpartition("/")[2]) from None
    audience, party = claims.get("aud"), claims.get("azp")
    holds = {
        "nonce": claims.get("nonce") == kept["nonce"],
        "aud": audience in (platform.client_id, [platform.client_id]),  # we trust no other
        "azp": party in (None, platform.client_id),
        "iat": claims["iat"] > (now() - LIFETIME).timestamp() - CLOCK_SKEW_SECONDS,
        "deployment_id": kept["deployment"] in ("", launch.deployment),
        "resource_link": launch.is_deep_linking or launch.link,
        "target_link_uri": launch.is_deep_linking or launch.target,
        "deep_linking_settings": not launch.is_deep_linking or launch.return_url,
    }
    for name in (name for name, good in holds.items() if not good):
        raise _wrong(name)
    if launch.deployment not in platform.deployments:
        raise refused(msg("the deployment id “{id}” is not registered", id=launch.deployment))
    return claims


def _signed_claims(client: Client, platform: Platform, token: str) -> dict[str, Any]:
    """If no key fits, the platform may have a new one, so its keys are fetched again."""
    for fresh in (False, True):
        for key in client.public_keys(platform, fresh=fresh):
            with contextlib.suppress(JoseError, ValueError, TypeError, RecursionError):
                return jwt.decode(token, key, registry=_SIGNATURES).claims
    raise refused(msg("it is not signed by {platform}", platform=platform.name))


def _wrong(name: str) -> Refusal:
    return refused(msg("its {claim} is missing or wrong", claim=name))
