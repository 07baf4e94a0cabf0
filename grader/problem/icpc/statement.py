"""A package's statements as Markdown, with its samples where the package says how to show them."""

import re
from collections.abc import Iterator
from pathlib import Path

from grader.locale import msg, translate
from grader.problem.icpc.files import Files
from grader.text import decode, excerpt

_NEXT, _REMAINING = "{{nextsample}}", "{{remainingsamples}}"
# What a sample shows, with the first that exists winning.
_INPUTS, _OUTPUTS = (".in.statement", ".in"), (".ans.statement", ".out", ".ans")
_OVERRIDES = (".interaction", ".in.statement", ".ans.statement", ".out")
_VERBATIM = re.compile(
    r"(?s)\\begin\{(?:verbatim|lstlisting)\}\n?(.*?)\\end\{(?:verbatim|lstlisting)\}"
)
# Enough to read it. Formulas stay as they are.
_LATEX = {
    r"(?m)^\s*%.*\n|(?<!\\)%.*|\\problemname\b(\{.*\})?|\\noindent\b": "",
    r"\\(nextsample|remainingsamples)\b(\{\})?": r"\n{{\1}}\n",
    r"\\(?:sub)?section\*?\{(.*?)\}": r"\n## \1\n",
    r"\\begin\{(Input|Output|Interaction)\}\s*": r"\n## \1\n\n",
    r"\\(begin|end)\{(Input|Output|Interaction|itemize|enumerate|quote|center)\}": "\n",
    r"(?m)^[ \t]+": "",
    r"\\item\b\s*": "- ",
    r"``(.*?)''": r"“\1”",
    r"\\texttt\{([^{}]*)\}": r"`\1`",
    r"\\(?:emph|textit|textbf)\{([^{}]*)\}": r"*\1*",
    r"\\url\{([^{}]*)\}": r"<\1>",
    r"\\href\{([^{}]*)\}\{([^{}]*)\}": r"[\2](\1)",
    r"(?<!\\)~": "\xa0",
}


def read_statements(files: Files) -> tuple[dict[str, str], bool]:
    """By locale, and whether they hold the samples."""
    texts = dict(_statements(files))
    paths = files.entries(files.root / "data" / "sample")
    places = any(mark in text for text in texts.values() for mark in (_NEXT, _REMAINING))
    if not (places or any(path.name.endswith(_OVERRIDES) for path in paths)):
        return texts, False
    ends = (".interaction", *_INPUTS)
    stems = sorted(
        {p.name.removesuffix(end) for p in paths for end in ends if p.name.endswith(end)}
    )
    by_name = {path.name: path for path in paths}
    return {
        locale: _with_samples(text, [*_samples(files, stems, by_name, locale)])
        for locale, text in (texts or {"en": ""}).items()
    }, True


def _statements(files: Files) -> Iterator[tuple[str, str]]:
    """Markdown is yielded last, so that it replaces LaTeX and PDF."""
    folders = (files.root / "problem_statement", files.root / "statement")
    paths = [path for folder in folders for path in files.entries(folder)]
    for suffix in ("pdf", "tex", "md"):
        for path in paths:
            if named := re.fullmatch(rf"problem(?:\.([\w-]+))?\.{suffix}", path.name):
                yield named[1] or "en", _markdown(files, path).strip()


def _markdown(files: Files, path: Path) -> str:
    if path.suffix == ".pdf":
        return f"The statement is the package's `{path.parent.name}/{path.name}`."
    text = (decode(files.reader.read(path)) or "").replace("\r\n", "\n")
    if path.suffix == ".md":
        return files.fill(text.encode()).decode()

    def constant(command: re.Match[str]) -> str:
        sequence = b"{{%s}}" % command[1].strip().encode()
        value = files.fill(sequence)
        return command[0] if value == sequence else value.decode()

    parts = _VERBATIM.split(re.sub(r"\\constant\{([^{}]*)\}", constant, text))
    return "".join(_fenced(part) if at % 2 else _from_latex(part) for at, part in enumerate(parts))


def _from_latex(text: str) -> str:
    for pattern, replacement in _LATEX.items():
        text = re.sub(pattern, replacement, text)
    return text


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"\n\n{fence}\n{text.rstrip()}\n{fence}\n\n"


def _with_samples(text: str, samples: list[str]) -> str:
    def place(mark: re.Match[str]) -> str:
        count = 1 if mark[0] == _NEXT else len(samples)
        placed, samples[:count] = samples[:count], []
        return "".join(placed)

    return re.sub(r"\{\{(nextsample|remainingsamples)\}\}", place, text + _REMAINING).strip()


def _samples(files: Files, stems: list[str], paths: dict[str, Path], locale: str) -> Iterator[str]:
    def shown(stem: str, ends: tuple[str, ...]) -> str | None:
        # An interactor's input and answer files are not for students.
        allowed = (end for end in ends if end in _OVERRIDES or not files.spec.is_interactive)
        path = next((paths[stem + end] for end in allowed if stem + end in paths), None)
        return excerpt(files.data(path)) if path else None

    number = 0
    for stem in stems:
        if (talk := shown(stem, (".interaction",))) is not None:
            body = _fenced(_dialogue(talk, locale))
        else:
            parts = ((msg("Input"), shown(stem, _INPUTS)), (msg("Output"), shown(stem, _OUTPUTS)))
            body = "".join(
                f"\n\n{translate(title, locale)}{_fenced(text)}"
                for title, text in parts
                if text is not None
            )
        if body:
            number += 1
            yield f"\n\n### {translate(msg('Sample {number}', number=number), locale)}{body}"


def _dialogue(talk: str, locale: str) -> str:
    names = {"<": translate(msg("interactor"), locale), ">": translate(msg("you"), locale)}
    room = max(map(len, names.values()))
    return re.sub(r"(?m)^([<>]) ?", lambda mark: f"{names[mark[1]]:>{room}} | ", talk)
