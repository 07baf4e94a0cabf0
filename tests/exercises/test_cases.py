import itertools

import pytest

from tests.support.exercises import IDS, load, trials, validator

SEEDS = ("", "autumn", "spring")
STEPS = ((0, 1), (-1, 0), (0, -1), (1, 0))


def all_trials(exercise, seed=""):
    return {trial.name: trial for group in trials(exercise, seed).values() for trial in group}


def test_there_are_eight_exercises_in_two_languages_worth_100_each():
    assert len(IDS) == 8
    for problem in map(load, IDS):
        assert problem.max_score == 100
        assert [group.points for group in problem.samples] == [0]
        assert set(problem.title) == set(problem.statement) == {"en", "zh"}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("exercise", IDS)
def test_cases_are_valid_and_every_group_mixes_its_answers(exercise, seed):
    for name, group in trials(exercise, seed).items():
        assert len({trial.expected for trial in group}) > 1, name
        for trial in group:
            assert validator(exercise)(trial.stdin.decode()) is None, trial.name


@pytest.mark.parametrize("exercise", ["coloring", "exist", "gridWalk", "numIslands"])
def test_a_seed_changes_the_generated_cases_and_no_others(exercise):
    public, secret = all_trials(exercise), all_trials(exercise, "autumn")
    changed = {name for name in public if public[name].stdin != secret[name].stdin}
    generated = {case.name for case in load(exercise).cases if case.generate}
    assert changed == generated - {"full"}  # there is only one map that is all land


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_cases_have_the_answer_they_were_made_for(seed):
    words, graphs = all_trials("exist", seed), all_trials("coloring", seed)
    for case in (case for case in load("exist").cases if case.generate):
        expected = b"true\n" if case.generate[0] == "found" else b"false\n"
        assert words[case.name].expected == expected
    for case in (case for case in load("coloring").cases if case.generate):
        count = graphs[case.name].expected.count(b"\n")
        match case.generate:
            case ("sparse", _, loose, parts):
                assert count == 6 ** int(parts) * 2 ** int(loose)
            case (shape, _):
                assert count == {"dense": 6, "blocked": 0, "complete": 0}[shape]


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
