"""Follows the tutorial as its reader does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"


def blocks():
    """Each block of code after the install, with its language and the paragraph before it."""
    text = PAGE.read_text()
    tokens = MarkdownIt().parse(text[text.index("## 2.") :])
    paragraph = ""
    for token in tokens:
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence":
            yield token.info, paragraph, token.content


def check_session(session, folder):
    """Each command prints the lines below it, in order. `...` stands for what is left out."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        command, *expected = step.splitlines()
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8-sig",
            timeout=120,
        )
        # `grader run` is shown on a wrong answer.
        assert done.returncode == (1 if command.startswith("grader run") else 0), done.stdout
        pattern = ".*".join(re.escape(" ".join(line.split())) for line in expected)
        assert re.search(pattern.replace(r"\.\.\.", ".*"), " ".join(done.stdout.split())), (
            done.stdout
        )


def test_the_tutorial_does_what_it_says(tmp_path):
    for language, paragraph, content in blocks():
        if language == "console":
            check_session(content, tmp_path)
        else:
            [name] = re.findall(r"(?:Save \w+ as|to the end of)\s`(.+?)`", paragraph)
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            with (tmp_path / name).open("a") as file:
                file.write(content)
    assert "Ada Park" in (tmp_path / "lab1" / "index.html").read_text()
