"""Saying no to a request."""

from enum import StrEnum
from http import HTTPStatus

from grader.errors import InputError
from grader.locale import msg


class Code(StrEnum):
    """Part of the API: a client may act on these."""

    INVALID = "invalid"
    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    CLOSED = "closed"
    NO_ATTEMPTS_LEFT = "no_attempts_left"
    KEY_REUSED = "key_reused"
    TOO_LARGE = "too_large"
    SLOW_DOWN = "slow_down"
    UNAVAILABLE = "unavailable"


_STATUS = {
    Code.INVALID: HTTPStatus.BAD_REQUEST,
    Code.UNAUTHORIZED: HTTPStatus.UNAUTHORIZED,
    Code.FORBIDDEN: HTTPStatus.FORBIDDEN,
    Code.NOT_FOUND: HTTPStatus.NOT_FOUND,
    Code.CLOSED: HTTPStatus.CONFLICT,
    Code.NO_ATTEMPTS_LEFT: HTTPStatus.CONFLICT,
    Code.KEY_REUSED: HTTPStatus.CONFLICT,
    Code.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Code.SLOW_DOWN: HTTPStatus.TOO_MANY_REQUESTS,
    Code.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}


class Refusal(Exception):
    def __init__(self, code: Code, message: str, *, wait_seconds: int = 5) -> None:
        super().__init__(message)
        self.code = code
        self.status = _STATUS[code]
        self.message = message
        self._wait_seconds = wait_seconds

    @property
    def headers(self) -> dict[str, str]:
        if self.code is Code.SLOW_DOWN:
            return {"Retry-After": str(self._wait_seconds)}
        return {"WWW-Authenticate": "Bearer"} if self.code is Code.UNAUTHORIZED else {}


def not_found() -> Refusal:
    """The same for what does not exist and for what is someone else's."""
    return Refusal(Code.NOT_FOUND, msg("There is nothing here."))


def as_refusal(error: InputError | Refusal) -> Refusal:
    return error if isinstance(error, Refusal) else Refusal(Code.INVALID, str(error))
