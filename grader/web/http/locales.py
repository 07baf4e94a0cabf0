"""Choosing the language of a page."""

from starlette.requests import Request

from grader.locale import DEFAULT_LOCALE, locales

LOCALE_COOKIE = "grader_locale"


def locale_of(request: Request) -> str:
    """What the language switch chose, or else the first of the browser's languages that we have."""
    wishes = [request.query_params.get("locale"), request.cookies.get(LOCALE_COOKIE)]
    for accepted in request.headers.get("accept-language", "").split(","):
        language, _, region = accepted.partition(";")[0].strip().partition("-")
        wishes += [f"{language.lower()}_{region.upper()}", language.lower()]
    return next((wish for wish in wishes if wish in locales()), DEFAULT_LOCALE)
