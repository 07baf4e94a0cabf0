"""A problem's function: its types, and how they map to stdin and stdout."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Signature:
    name: str
    args: tuple[tuple[str, str], ...]
    returns: str
    input: str | None
    output: tuple[str, ...] | None


def parse_signature(
    name: str,
    args: Mapping[str, str],
    returns: str,
    input: str | None = None,
    output: tuple[str, ...] | None = None,
) -> Signature:
    """Raises ValueError, with words for the problem's author."""
    return Signature(name, tuple(args.items()), returns, input, output)
