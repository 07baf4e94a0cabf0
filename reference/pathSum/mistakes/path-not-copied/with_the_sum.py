def pathSum(root, targetSum):
    found = []
    def visit(node, path):
        if not node:
            return
        path.append(node.val)
        if sum(path) == targetSum and not node.left and not node.right:
            found.append(path)
        visit(node.left, path)
        visit(node.right, path)
        path.pop()
    visit(root, [])
    return found
