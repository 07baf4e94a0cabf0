"""Arithmetic on ranges of numbers, whose ends may be infinite."""

import ast
import math
from typing import Any

Range = tuple[float, float]
ANY: Range = (-math.inf, math.inf)


def narrowed(bounds: Range, relation: str, other: Range, whole: bool) -> Range:
    """What is left of `bounds` for a number in this relation to one within `other`."""
    low, high = other
    if relation == "<" and high < math.inf:
        high = math.ceil(high) - 1 if whole else math.nextafter(high, -math.inf)
    if relation == ">" and low > -math.inf:
        low = math.floor(low) + 1 if whole else math.nextafter(low, math.inf)
    return (
        max(bounds[0], low) if relation in (">", ">=", "==", "in") else bounds[0],
        min(bounds[1], high) if relation in ("<", "<=", "==", "in") else bounds[1],
    )


def span(value: Any) -> Range:
    if isinstance(value, range) and value:
        return min(value[0], value[-1]), max(value[0], value[-1])
    values = list(value) if isinstance(value, list | tuple | set) else [value]
    is_numeric = values and all(isinstance(each, int | float) for each in values)
    return (min(values), max(values)) if is_numeric else ANY


def combined(op: ast.operator, left: Range, right: Range) -> Range:
    if isinstance(op, ast.Add):
        return left[0] + right[0], left[1] + right[1]
    if isinstance(op, ast.Sub):
        return left[0] - right[1], left[1] - right[0]
    if isinstance(op, ast.Mult):
        corners = [a * b if a and b else 0 for a in left for b in right]
    elif isinstance(op, ast.Div | ast.FloorDiv) and 0 < right[0] <= right[1] < math.inf:
        floors = isinstance(op, ast.FloorDiv)
        corners = [a // b if floors and abs(a) < math.inf else a / b for a in left for b in right]
    elif isinstance(op, ast.Pow) and min(*left, *right) >= 0 and right[1] <= 200:
        corners = [a**b for a in left for b in right]
    else:
        return ANY
    return min(corners), max(corners)
