def total(rows, scale):
    return [sum(row) for row in rows]
