def moving_average(readings, width):
    return [sum(readings[at : at + width]) / width for at in range(len(readings) - width + 1)]
