def position(score, scores):
    below = 0
    for other in scores:
        if other < score:
            below += 1
    return below
