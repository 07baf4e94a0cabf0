"""`grader doctor`."""

import json
import sys
from dataclasses import asdict

from grader import __version__, cache
from grader.cli import Exit
from grader.cli.options import IsolationOption, JsonOption, ProblemDirs, open_catalog
from grader.languages import load_languages
from grader.languages.selftest import LanguageProbe, probe_language
from grader.sandbox import Isolation, LevelProbe, choose_isolation, probe_levels
from grader.text import printable

_NO_SANDBOX = (
    "There is no sandbox: `run` is fine for your own code, and `batch` and `serve` "
    "need `--isolation none`."
)


def doctor(
    isolation: IsolationOption = None, problem_dirs: ProblemDirs = None, as_json: JsonOption = False
) -> None:
    """Try each isolation level and each language here, and say how to get the rest."""
    languages = load_languages(open_catalog(problem_dirs).folders)
    chosen, levels = choose_isolation(isolation), probe_levels()
    if not as_json:
        _show_levels(levels, chosen)
        print(f"\nLanguages, each built and run at '{chosen}'")
    probes = []
    for language in languages:
        probes.append(probe_language(language, chosen))
        if not as_json:
            _show_language(probes[-1])
    if as_json:
        report = {
            "schema": 1,
            "version": __version__,
            "isolation": chosen,
            "levels": [asdict(level) for level in levels],
            "languages": [asdict(probe) for probe in probes],
            "cache": str(cache.root().parent),
        }
        print(json.dumps(report, indent=2))
    else:
        print(printable(f"\ngrader {__version__}; its cache is {cache.root().parent}"))
    if not any(probe.works for probe in probes):
        sys.exit(Exit.JUDGE_FAILED)


def _show_levels(levels: list[LevelProbe], chosen: Isolation) -> None:
    print("Isolation, strongest first")
    for probe in levels:
        detail = "in use" if probe.level is chosen else probe.reason
        _row(probe.level, "works" if probe.works else "no", detail, probe.remedy)
    if chosen is Isolation.NONE:
        print(f"  {_NO_SANDBOX}")


def _show_language(probe: LanguageProbe) -> None:
    if probe.works:
        tried = " and ".join(f"{style}s" for style in probe.styles) or probe.reason
        _row(probe.name, "works", f"{tried}; {probe.version}")
    else:
        _row(probe.name, "broken" if probe.version else "missing", probe.reason, probe.remedy)


def _row(name: str, state: str, detail: str, remedy: str = "") -> None:
    print(printable(f"  {name:<12}{state:<9}{detail}".rstrip()), flush=True)
    if remedy:
        print(printable(f"  {'':<21}to get it: {remedy}"))
