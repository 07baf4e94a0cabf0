def total(rows, scale:
