def generateParenthesis(n):
    if n == 1:
        return ["()"]
    shorter = generateParenthesis(n - 1)
    return sorted({new for old in shorter for new in (f"({old})", old + "()", "()" + old)})
