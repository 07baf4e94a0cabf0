def generateParenthesis(n):
    found = []
    def extend(text, opened, closed):
        if len(text) == 2 * n:
            return found.append(text)
        if opened < n and opened == closed:
            extend(text + "(", opened + 1, closed)
        if closed < opened:
            extend(text + ")", opened, closed + 1)
    extend("", 0, 0)
    return found
