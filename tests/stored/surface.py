"""The public interface of the installed grader, as data to compare with a release's."""

import inspect
import re
from unittest import mock

import typer

import grader.cli


def commands():
    """Each command's options by spelling, and its arguments by position."""
    with (
        mock.patch("sys.argv", ["grader", "--help"]),
        mock.patch.object(typer.Typer, "__call__", autospec=True) as called,
    ):
        grader.cli.main()
    return dict(_commands(typer.main.get_command(called.call_args.args[0]), "grader"))


def _commands(command, name):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    found = {f"argument {n}": each for n, each in enumerate(arguments, 1)}
    for option in (each for each in command.params if each not in arguments):
        found |= dict.fromkeys([*option.opts, *option.secondary_opts], option)
    yield name, {spelling: _traits(each) for spelling, each in found.items()}
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _commands(subcommand, f"{name} {word}")


def _traits(parameter):
    """What a caller may rely on. A later release may add traits, but not drop any."""
    traits = ["flag" if getattr(parameter, "is_flag", False) else "takes a value"]
    traits += [] if parameter.required else ["optional"]
    traits += ["repeats"] if parameter.multiple or parameter.nargs == -1 else []
    traits += [f"${parameter.envvar}"] if parameter.envvar else []
    return traits + [f"={choice}" for choice in getattr(parameter.type, "choices", ())]


def names(namespace):
    """The parameters of each public function, class and method, and the value of each constant."""
    found = {}
    for name, value in namespace.items():
        if name.startswith("_"):
            continue
        if inspect.isclass(value) and issubclass(value, BaseException):
            found[name] = "exception"
        elif inspect.isclass(value) or inspect.isfunction(value):
            found[name] = list(map(_parameter, inspect.signature(value).parameters.values()))
            members = names(vars(value)) if inspect.isclass(value) else {}
            found |= {f"{name}.{member}": each for member, each in members.items()}
        elif isinstance(value, property | tuple):
            found[name] = "property" if isinstance(value, property) else repr(value)
    return found


def _parameter(parameter):
    keyword_only = parameter.kind is parameter.KEYWORD_ONLY
    text = str(parameter.replace(annotation=parameter.empty))
    return "*, " * keyword_only + re.sub(r"<function (\w+) .*>", r"\1", text)
