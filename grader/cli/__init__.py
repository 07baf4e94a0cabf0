"""The `grader` command. Each subcommand is a function in a module that is imported on demand."""

import gc
import importlib
import io
import os
import sys
from enum import IntEnum

from grader import __version__, notices
from grader.errors import InputError, JudgeError
from grader.locale import joined, msg
from grader.text import printable


class Exit(IntEnum):
    OK = 0
    REJECTED = 1
    BAD_CALL = 2
    JUDGE_FAILED = 3


def exit_code(verdict: str) -> Exit:
    return {"AC": Exit.OK, "JE": Exit.JUDGE_FAILED}.get(verdict, Exit.REJECTED)


# In the order of `--help`: a command's module, and its function or Typer app there.
_COMMANDS = {
    "list": ("catalog", "list_problems"),
    "show": ("catalog", "show"),
    "new": ("new", "new"),
    "run": ("run", "run"),
    "trace": ("trace", "trace"),
    "submit": ("submit", "submit"),
    "batch": ("batch", "batch"),
    "serve": ("serve", "serve"),
    "backup": ("backup", "backup"),
    "restore": ("backup", "restore"),
    "export": ("export", "export"),
    "init": ("init", "init"),
    "verify": ("verify", "verify"),
    "cache": ("cache", "cache"),
    "doctor": ("doctor", "doctor"),
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page that lacks most characters.
            is_legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="backslashreplace")
    notices.listen(lambda what: notices.say(msg("Preparing {what}, once", what=printable(what))))
    try:
        _dispatch(sys.argv[1:])
    except InputError as error:
        _fail(error, Exit.BAD_CALL)
    except JudgeError as error:
        _fail(error, Exit.JUDGE_FAILED)
    except OSError as error:
        place = f"{error.filename2 or error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", Exit.JUDGE_FAILED)
    except Exception:
        # A bug of ours. Python's own exit code, 1, would read as "not accepted".
        sys.excepthook(*sys.exc_info())
        sys.exit(Exit.JUDGE_FAILED)


def _dispatch(args: list[str]) -> None:
    if args == ["--version"]:
        print(f"grader {__version__}")
        return
    gc.disable()  # imports make no garbage worth looking for, now or when the process ends
    if args[:1] == ["run"] and "--isolation" not in args:
        from grader.sandbox import start_early

        start_early()  # the jail comes up while the rest is imported
    import typer

    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help="Judge programming exercises, one file or a whole class.")(lambda: None)
    for name in args[:1] if args and args[0] in _COMMANDS else _COMMANDS:
        module, attribute = _COMMANDS[name]
        command = getattr(importlib.import_module(f"grader.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    gc.freeze()
    gc.enable()
    app(args, prog_name="grader")


def _fail(error: object, code: Exit) -> None:
    notices.say(joined(": ", ["grader", printable(str(error))]))
    sys.exit(code)
