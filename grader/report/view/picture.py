"""What a picture shows and where, as text and as SVG alike."""

from typing import NamedTuple

from grader.result.feedback import Cell, GridPicture, NodePicture


class Node(NamedTuple):
    text: str
    bad: bool
    row: int
    column: int  # each node has one of its own, so that none overlap
    parent: int | None  # its column


def placed_nodes(picture: NodePicture) -> list[Node]:
    """From left to right."""
    if picture.kind == "linked":
        return [
            Node(text or "", at in picture.bad, 0, at, at - 1 if at else None)
            for at, text in enumerate(picture.nodes)
        ]
    ways, found = [""], {}
    for at, text in enumerate(picture.nodes):
        if text is not None and at < len(ways):
            found[ways[at]] = text, at in picture.bad
            ways += [ways[at] + "L", ways[at] + "R"]
    # M sorts between L and R, so a node comes between its two subtrees.
    columns = {way: n for n, way in enumerate(sorted(found, key=lambda way: way + "M"))}
    return [
        Node(*found[way], len(way), column, columns[way[:-1]] if way else None)
        for way, column in columns.items()
    ]


def characters(picture: GridPicture) -> dict[Cell, str]:
    return {
        (r, c): char if char.isprintable() else "?"
        for r, row in enumerate(picture.rows)
        for c, char in enumerate(row)
    }


def shows_a_path(picture: GridPicture) -> bool:
    """The steps of a path are numbered, and no two cells share a number."""
    labels = [mark.label for mark in picture.marks if mark.label]
    return len(set(labels)) == len(labels) and any(label[0].isdigit() for label in labels)


def labels_replace_characters(picture: GridPicture) -> bool:
    """Where all labelled cells hold one character, as on islands, the labels say more alone."""
    labelled = {mark.cell for mark in picture.marks if mark.label}
    under = {char for cell, char in characters(picture).items() if cell in labelled}
    return len(under) == 1 and not shows_a_path(picture)
