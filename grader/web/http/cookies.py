"""Setting a cookie, also from inside another site's frame."""

from starlette.responses import Response


def cookie_name(name: str, *, secure: bool) -> str:
    """With this prefix a browser lets no neighboring site set the cookie."""
    return f"__Host-{name}" if secure else name


def set_cookie(
    response: Response, name: str, value: str, *, secure: bool, framed: bool, more: str = "HttpOnly"
) -> None:
    """A browser that blocks third-party cookies keeps a partitioned one, for that site alone."""
    scope = "SameSite=None; Partitioned" if framed else "SameSite=lax"
    cookie = f"{name}={value}; {more}; Path=/; {scope}{'; Secure' if secure or framed else ''}"
    response.headers.append("set-cookie", cookie)
