"""The editor's files come from another project's package, so check that they are Ace's own."""

import hashlib
from importlib.metadata import requires

import pytest

from grader.web.app import editor_folder

# Of the same files in Ace's own release, ace-builds 1.44.0.
RELEASED = "c69aaf3598bd16a31335d984b87cad1e19a78d05723b940f7a6087762075f474"


def test_the_files_are_those_that_ace_released():
    files = sorted([*editor_folder().glob("src/**/*.js"), editor_folder() / "css/ace.css"])
    assert hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest() == RELEASED


def test_their_package_installs_nothing_else():
    assert not requires("django-ace-editor")


@pytest.mark.parametrize("mode", ["python", "c_cpp", "java", "javascript", "rust", "golang"])
def test_every_language_has_its_highlighting(mode):
    assert (editor_folder() / f"src/mode-{mode}.js").is_file()


def test_the_editor_is_sent_compressed_and_pages_are_not(new_person):
    visitor = new_person()
    assert visitor.get("/static/ace/src/ace.js").num_bytes_downloaded < 250_000
    assert "content-encoding" not in visitor.get("/sign-in").headers
