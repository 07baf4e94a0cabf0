"""Paths by recursion. Values may be negative, so no sum is too large to go on from."""


def pathSum(root, targetSum: int) -> list[list[int]]:
    found: list[list[int]] = []
    path: list[int] = []

    def visit(node, left: int) -> None:
        if node is None:
            return
        path.append(node.val)
        if node.left is None and node.right is None and node.val == left:
            found.append(path.copy())
        visit(node.left, left - node.val)
        visit(node.right, left - node.val)
        path.pop()

    visit(root, targetSum)
    return found
