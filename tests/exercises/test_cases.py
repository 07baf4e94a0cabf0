import itertools

import pytest

from tests.support.exercises import IDS, load, toolbox, trials

SEEDS = ("", "autumn")
STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))


def all_trials(exercise, seed=""):
    return {trial.name: trial for group in trials(exercise, seed).values() for trial in group}


def test_there_are_sixteen_exercises_in_two_languages_worth_100_each():
    assert len(IDS) == 16
    for problem in map(load, IDS):
        assert problem.max_score == 100
        assert [group.points for group in problem.samples] == [0]
        assert set(problem.title) == set(problem.statement) == {"en", "zh"}


@pytest.mark.exhaustive(
    unless=lambda p: p["exercise"] == "exist" or (p["exercise"] == "subsets" and not p["seed"])
)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("exercise", IDS)
def test_cases_are_valid_and_every_group_mixes_its_answers(exercise, seed):
    for name, group in trials(exercise, seed).items():
        assert len({trial.expected for trial in group}) > 1, name
        with toolbox(exercise, seed) as tools:
            assert not any(tools.why_each_invalid([trial.stdin for trial in group])), name
            assert not any(tools.why_rejected(trial.stdin) for trial in group), name


@pytest.mark.exhaustive(unless=lambda p: p["exercise"] == "exist")
@pytest.mark.parametrize("exercise", ["coloring", "exist", "gridWalk", "numIslands"])
def test_a_seed_changes_the_generated_cases_and_no_others(exercise):
    public, secret = all_trials(exercise), all_trials(exercise, "autumn")
    changed = {name for name in public if public[name].stdin != secret[name].stdin}
    generated = {case.name for case in load(exercise).cases if case.generate}
    assert changed == generated - {"full", "all-water"}  # there is only one of each


@pytest.mark.exhaustive(unless=lambda p: not p["seed"])
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_cases_have_the_answer_they_were_made_for(seed):
    words, graphs = all_trials("exist", seed), all_trials("coloring", seed)
    for case in (case for case in load("exist").cases if case.generate):
        expected = b"true\n" if case.generate[0] == "found" else b"false\n"
        assert words[case.name].expected == expected
    for case in (case for case in load("coloring").cases if case.generate):
        count = graphs[case.name].expected.count(b"\n")
        match case.generate:
            case ("tangled", _, _):
                assert count >= 6
            case ("hub", _, _):
                assert count == 0
            case ("gaps", _, isolated):
                assert count == 6 * 3 ** int(isolated)
            case ("sparse" | "mirrored", _, loose, parts):
                assert count == 6 ** int(parts) * 2 ** int(loose)
            case (shape, _):
                assert count == {"dense": 6, "blocked": 0, "complete": 0}[shape]


def hidden_inputs(exercise):
    groups = trials(exercise)
    return [
        case.stdin.decode().split() for name in groups.keys() - {"samples"} for case in groups[name]
    ]


def first_numbers(exercise, count):
    return {tuple(map(int, words[:count])) for words in hidden_inputs(exercise)}


@pytest.mark.parametrize(
    ("exercise", "most"),
    [("permutations", 8), ("nRooks", 7), ("solveNQueens", 10), ("combine", 40), ("coloring", 30)],
)
def test_every_size_is_graded(exercise, most):
    assert first_numbers(exercise, 1) == {(n,) for n in range(1, most + 1)}


def test_every_small_pair_of_combine_is_graded():
    assert first_numbers("combine", 2) >= {(n, k) for n in range(1, 12) for k in range(1, n + 2)}


def test_every_shape_of_board_has_a_word_that_is_there_and_one_that_is_not():
    cases = all_trials("exist").values()
    assert len({(*case.stdin.split()[:2], case.expected) for case in cases}) == 6 * 6 * 2


def test_every_start_of_a_tiny_walk_is_graded():
    starts = {tuple(map(int, (*words[:2], *words[-2:]))) for words in hidden_inputs("gridWalk")}
    shapes = itertools.product((1, 2, 3), repeat=2)
    assert starts >= {(m, n, r, c) for m, n in shapes for r in range(m) for c in range(n)}


def flawed_search(rows, word, steps, flaw):
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    visited, failed = set(), set()

    def trace(cell, at):
        if at == len(word) - 1:
            return True
        visited.add(cell)
        for dr, dc in steps:
            to = (cell[0] + dr, cell[1] + dc)
            if cells.get(to) == word[at + 1] and to not in visited and (to, at) not in failed:
                if trace(to, at + 1):
                    return True
                if flaw == "first neighbor only":
                    break
                if flaw == "remembers failures":
                    failed.add((to, at))
                if flaw == "restored inside the loop":
                    visited.discard(cell)
        if flaw != "not restored":
            visited.discard(cell)
        return False

    for start in (cell for cell in cells if cells[cell] == word[0]):
        visited.clear()  # which hides these flaws on most boards
        failed.clear()
        if trace(start, 0):
            return True
    return False


@pytest.mark.parametrize(
    "flaw",
    [None, "not restored", "restored inside the loop", "first neighbor only", "remembers failures"],
)
def test_written_word_searches_catch_a_flaw_under_every_order_of_directions(flaw):
    group = trials("exist")["backtracking"]
    for steps in itertools.permutations(STEPS):
        wrong = []
        for trial in group:
            _, _, *rows, word = trial.stdin.decode().split()
            if flawed_search(rows, word, steps, flaw) != (trial.expected == b"true\n"):
                wrong.append(trial.name)
        assert bool(wrong) == bool(flaw), steps
