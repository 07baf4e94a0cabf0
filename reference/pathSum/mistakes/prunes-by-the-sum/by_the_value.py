def pathSum(root, targetSum):
    found, path = [], []
    def visit(node, left):
        if not node or node.val > left:
            return
        path.append(node.val)
        left -= node.val
        if left == 0 and not node.left and not node.right:
            found.append(path[:])
        visit(node.left, left)
        visit(node.right, left)
        path.pop()
    visit(root, targetSum)
    return found
