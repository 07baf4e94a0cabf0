def pathSum(root, targetSum):
    found = []
    def visit(node, path):
        if not node:
            return
        path = path + [node.val]
        if sum(path) == targetSum:
            found.append(path)
        visit(node.left, path)
        visit(node.right, path)
    visit(root, [])
    return found
