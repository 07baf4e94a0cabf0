"""Addresses by recursion: cut one, two or three digits off the front, four times."""


def restoreIpAddresses(s: str) -> list[str]:
    found: list[str] = []

    def cut(rest: str, parts: list[str]) -> None:
        if len(parts) == 4:
            if not rest:
                found.append(".".join(parts))
            return
        for length in range(1, min(3, len(rest)) + 1):
            part = rest[:length]
            if int(part) <= 255 and (length == 1 or part[0] != "0"):
                cut(rest[length:], [*parts, part])

    cut(s, [])
    return found
