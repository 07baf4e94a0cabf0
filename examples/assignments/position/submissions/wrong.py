def position(score, scores):
    for i in range(len(scores)):
        if score < scores[i]:
            return i
    return len(scores)
