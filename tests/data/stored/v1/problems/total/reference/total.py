def total(rows, scale):
    return [scale * sum(row) for row in rows]
