"""Options that several commands share."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from grader import notices
from grader.errors import InputError
from grader.judge import Settings
from grader.languages import load_languages
from grader.locale import locales, msg
from grader.problem import Catalog
from grader.result import FeedbackLevel, HintLevel
from grader.sandbox import Isolation, choose_isolation, hide_paths

if TYPE_CHECKING:

    class Locale(StrEnum):
        EN = "en"

else:
    Locale = StrEnum("Locale", {locale.upper(): locale for locale in locales()})


ProblemDirs = Annotated[
    list[Path] | None,
    Option(
        "--problem-dir",
        metavar="DIR",
        envvar="GRADER_PROBLEM_DIR",
        help="A folder of a course's own problems, and of its languages.yaml.",
    ),
]
IsolationOption = Annotated[
    Isolation | None,
    Option("--isolation", help="Force a level. The default is the strongest that works here."),
]
FeedbackOption = Annotated[
    FeedbackLevel | None, Option("--feedback", help="How much a student sees. [default: full]")
]
HintsOption = Annotated[
    HintLevel | None,
    Option("--hints", help="What a student is told of the faulty line. [default: line]"),
]
LocaleOption = Annotated[
    Locale, Option("--locale", callback=notices.use_locale, help="The language of what is shown.")
]
JsonOption = Annotated[bool, Option("--json", help="Write JSON alone to stdout.")]
JobsOption = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, max=1024, help="Submissions at a time. [default: all cores]"),
]
ClusterOption = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Judge on this Dask scheduler.")
]
ClusterTlsOption = Annotated[
    Path | None,
    Option("--cluster-tls", metavar="DIR", help="A folder with ca.pem, cert.pem and key.pem."),
]
ClusterInsecureOption = Annotated[
    bool, Option("--cluster-insecure", help="Allow a scheduler beyond loopback without TLS.")
]


def open_catalog(problem_dirs: Sequence[Path] | None) -> Catalog:
    hide_paths(problem_dirs or ())
    return Catalog(problem_dirs or ())


def judge_settings(
    catalog: Catalog, isolation: Isolation | None, *, own_code: bool = False
) -> Settings:
    """Other people's code is run without a sandbox only when that is asked for by name."""
    chosen = choose_isolation(isolation)
    if isolation is None and chosen is Isolation.NONE and not own_code:
        raise InputError(
            msg(
                "no sandbox works on this machine; `grader doctor` says how to get one, "
                "and `--isolation none` runs the submissions without"
            )
        )
    if isolation is None and chosen is not Isolation.NAMESPACES:
        notices.warn(msg("isolation here is '{level}'; `grader doctor` says why", level=chosen))
    return Settings(chosen, load_languages(catalog.folders))
