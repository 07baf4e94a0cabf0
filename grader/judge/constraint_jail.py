"""Asking `grader.values.inputs` a question in a jail, as constraints are an author's code."""

import functools
import importlib.machinery
import importlib.util
import json
import marshal
import pickle
from pathlib import Path
from typing import Any

from grader.errors import InputError, JudgeError
from grader.judge.cores import hold_cores
from grader.locale import Message, msg
from grader.problem import Problem
from grader.sandbox import BOX, Command, Isolation, Jail, Limits, Stop
from grader.text import printable

_LIMITS = Limits(cpu_seconds=30, memory_mib=1024, output_mib=128)
_MAIN = b"""\
import os, sys
sys.path.insert(0, os.path.dirname(__file__))
from grader.values.inputs.host import main
main()
"""
_PRELOADED = "ast copy dataclasses enum hashlib json math pickle re string typing"
_COMMAND = Command((f"{BOX}/main.py",), python=True, imports=frozenset(_PRELOADED.split()))


def open_jail(isolation: Isolation) -> Jail:
    jail = Jail(isolation)
    jail.add_files(_files())
    return jail


def ask(jail: Jail, problem: Problem, question: str, *arguments: object) -> Any:
    """Calls a method of `host.Questions`. Raises InputError for a faulty constraint."""
    with hold_cores():
        run = jail.run(_COMMAND, _LIMITS, pickle.dumps((problem.declared, question, arguments)))
    if run.stop in (Stop.CPU, Stop.MEMORY, Stop.IDLE):
        raise InputError(
            msg(
                "{problem}: checking its constraints takes too long or too much memory",
                problem=problem.id,
            )
        )
    if run.stop or run.exit_code or not run.stdout:
        why = run.stop or printable(run.stderr.decode(errors="replace").strip().rpartition("\n")[2])
        raise JudgeError(
            msg(
                "{problem}: its constraints could not be checked: {why}",
                problem=problem.id,
                why=why,
            )
        )
    reply = json.loads(run.stdout, object_hook=_message)
    if "error" in reply:
        raise InputError(reply["error"])
    return reply["answer"]


def _message(data: dict[str, Any]) -> Any:
    if "english" not in data:
        return data
    return Message(data["english"], data["id"], data["values"]).map(printable)


@functools.cache
def _files() -> dict[str, bytes]:
    """As bytecode, because the jail would otherwise compile them anew for each question."""
    package = Path(__file__).parents[1]
    paths = [*sorted((package / "values").rglob("*.py")), package / "errors.py"]
    homes = {path: path.relative_to(package.parent).as_posix() for path in paths}
    homes[package / "locale" / "message.py"] = "grader/locale.py"
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    files = {"main.py": _MAIN, "grader/__init__.py": b""}
    for path, home in homes.items():
        code = importlib.machinery.SourceFileLoader(home, str(path)).get_code(home)
        files[f"{home}c"] = header + marshal.dumps(code)
    return files
