def generateParenthesis(n):
    if n == 1:
        return ["()"]
    shorter = generateParenthesis(n - 1)
    return [new for old in shorter for new in (f"({old})", old + "()", "()" + old)]
