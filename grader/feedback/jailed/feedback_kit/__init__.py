"""What a problem's feedback.py may import, as `feedback_kit`."""
# ruff: noqa: F401

from .answers import Difference, blocks, difference, lines, numbers, spaced
from .grids import CORNERS, SIDES, Cell, cells, grid_cells, grid_text, neighbors, transposed
from .pictures import Data, graph_picture, grid_picture
from .runs import SYMPTOMS, NotRunYet, Run, Runs, Symptom, mistake
from .shrinking import cuts, smaller_grids, without
from .wording import say, say_what_is_absent, translated
