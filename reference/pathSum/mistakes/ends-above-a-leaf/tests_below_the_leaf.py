def pathSum(root, targetSum):
    found = []
    def visit(node, path):
        if not node:
            if sum(path) == targetSum:
                found.append(path)
            return
        path = path + [node.val]
        visit(node.left, path)
        visit(node.right, path)
    visit(root, [])
    return found
