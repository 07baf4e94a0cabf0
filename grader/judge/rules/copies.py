"""The files of a built submission, and a second build of them with other texts."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.judge.cores import hold_cores
from grader.judge.session import Session
from grader.languages import Program, build_program, find_readings
from grader.languages.dialect import Code
from grader.languages.suite_program import SuiteProgram, open_suite
from grader.notebook import is_notebook
from grader.source import Source, Submission, pack


def code_of(session: Session) -> Code:
    """With the student's own names for the files."""
    program, problem = session.program, session.toolbox.problem
    if not isinstance(program, SuiteProgram):
        return program.reading.code
    own, language = program.driver.own, program.language
    names = sorted(
        own, key=lambda n: (not language.is_source(own[n].name), n not in problem.submit)
    )
    main, *helpers = (own[name] for name in names)
    submission = Submission(
        main, tuple(helpers), is_project=True, provided=problem.provided, prelude=problem.prelude
    )
    return Code(submission, language)


def build_copy(session: Session, texts: Mapping[str, str], added: Sequence[Source] = ()) -> Session:
    """In the way that the submission itself was built, with `added` files. Raises CompileError."""
    toolbox, reading, language = session.toolbox, session.program.reading, session.program.language
    problem, isolation = toolbox.problem, toolbox.settings.isolation

    def copy(source: Source) -> Source:
        if (text := texts.get(source.name)) is None:
            return source
        return Source(
            source.name, (_as_notebook(text) if is_notebook(source.name) else text).encode()
        )

    submission = code_of(session).submission
    main, *helpers = map(copy, (submission.main, *submission.helpers))
    program: Program
    with hold_cores():
        if problem.suite:
            program = open_suite(problem, language, isolation, pack("copy", [main, *helpers]))
        else:
            provided = (*submission.provided, *added)
            submission = replace(submission, main=main, helpers=tuple(helpers), provided=provided)
            readings = find_readings(submission, language, problem.signature, reading.style)
            start = main.name, reading.entry and reading.entry.owners
            same = (r for r in readings if (r.code.file.name, r.entry and r.entry.owners) == start)
            program = build_program(next(same, readings[0]), isolation)
    return Session(toolbox, program, session.limits)


def _as_notebook(script: str) -> str:
    cells: list[object] = [
        {"cell_type": "code", "metadata": {}, "source": cell}
        for cell in re.split(r"(?m)^# %% cell \d+\n", script)
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": cells})
