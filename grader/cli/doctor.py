"""`grader doctor`."""

import json
import sys
from dataclasses import asdict

from rich.cells import cell_len

from grader import __version__, cache
from grader.cli import Exit
from grader.cli.options import (
    IsolationOption,
    JsonOption,
    Locale,
    LocaleOption,
    ProblemDirs,
    open_catalog,
)
from grader.languages import load_languages
from grader.languages.selftest import LanguageCheck, check_language
from grader.locale import joined, msg, translate
from grader.result import Style
from grader.sandbox import Isolation, LevelCheck, check_levels, choose_isolation
from grader.text import printable

_NO_SANDBOX = msg(
    "There is no sandbox: `run` is fine for your own code, and `batch` and `serve` "
    "need `--isolation none`."
)
_STYLES = {Style.PROGRAM: msg("programs"), Style.FUNCTION: msg("functions")}


def doctor(
    isolation: IsolationOption = None,
    problem_dirs: ProblemDirs = None,
    as_json: JsonOption = False,
    locale: LocaleOption = Locale.EN,
) -> None:
    """Try each isolation level and each language here, and say how to get the rest."""
    languages = load_languages(open_catalog(problem_dirs).folders)
    chosen, levels = choose_isolation(isolation), check_levels()
    if not as_json:
        _show_levels(levels, chosen, locale)
        _say(msg("Languages, each built and run at '{level}'", level=chosen), locale, before="\n")
    checks = []
    for language in languages:
        checks.append(check_language(language, chosen))
        if not as_json:
            _show_language(checks[-1], locale)
    folder = cache.root().parent
    if as_json:
        report = {
            "schema": 1,
            "version": __version__,
            "isolation": chosen,
            "levels": [asdict(level) for level in levels],
            "languages": [asdict(check) for check in checks],
            "cache": str(folder),
        }
        print(json.dumps(report, indent=2))
    else:
        end = msg("grader {version}; its cache is {folder}", version=__version__, folder=folder)
        _say(end, locale, before="\n")
    if not any(check.works for check in checks):
        sys.exit(Exit.JUDGE_FAILED)


def _show_levels(levels: list[LevelCheck], chosen: Isolation, locale: str) -> None:
    _say(msg("Isolation, strongest first"), locale)
    for level, following in zip(levels, [*levels[1:], None], strict=True):
        detail = msg("in use") if level.level is chosen else level.reason
        state = msg("works") if level.works else msg("fails")
        is_repeated = following and following.remedy == level.remedy
        _row(level.level, state, detail, "" if is_repeated else level.remedy, locale)
    if chosen is Isolation.NONE:
        _say(_NO_SANDBOX, locale, before="  ")


def _show_language(check: LanguageCheck, locale: str) -> None:
    if check.works:
        tried = joined(msg(" and "), map(_STYLES.get, check.styles)) or check.reason
        _row(check.name, msg("works"), joined("; ", [tried, check.version]), "", locale)
    else:
        state = msg("broken") if check.version else msg("missing")
        _row(check.name, state, check.reason, check.remedy, locale)


def _row(name: str, state: str, detail: str, remedy: str, locale: str) -> None:
    state = translate(state, locale)
    _say(detail, locale, before=f"  {name:<12}{state}{' ' * (9 - cell_len(state))}")
    if remedy:
        _say(msg("to get it: {remedy}", remedy=remedy), locale, before=" " * 23)


def _say(text: str, locale: str, before: str = "") -> None:
    print(printable(f"{before}{translate(text, locale)}".rstrip()), flush=True)
