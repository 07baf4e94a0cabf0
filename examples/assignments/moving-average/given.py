import numpy as np


def weights(width):
    """Equal weights that add up to 1."""
    return np.full(width, 1 / width)
