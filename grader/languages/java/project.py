"""Java of several files. javac finds each class wherever its file lies."""

from collections.abc import Sequence

from grader.languages.dialect import Code
from grader.languages.paths import is_test, stem
from grader.syntax import blanked


def package_of(file: Code, code: Code) -> str:
    """A provided file without a package joins the student's, where that is their only one."""
    if file.outline["package"] or not file.is_provided:
        return "".join("".join(file.outline.names("package")).split())
    own = (c for c in code.sources if not (c.is_provided or is_test(c.file.name) or is_info(c)))
    packages = {package_of(each, code) for each in own}
    return packages.pop() if len(packages) == 1 else ""


def is_info(file: Code) -> bool:
    """Without module-info.java, the classes are built and run from the class path."""
    return stem(file.file.name) in ("module-info", "package-info")


def source_text(file: Code, code: Code) -> str:
    """Without JUnit's tests, and without a `public` that does not fit the file's name."""
    outline = file.outline
    tests = [*outline["test_import"], *outline["test"]] if outline["test_import"] else []
    misnamed = [mark for mark in outline["public"] if mark.name != stem(code.name_of(file))]
    return blanked(file.text, [*misnamed, *tests])


def java_files(code: Code, chosen: Sequence[Code], main_text: str) -> dict[str, str]:
    files = {}
    for each in (each for each in chosen if not is_info(each)):
        text = main_text if each is code else source_text(each, code)
        package = "" if each.outline["package"] else package_of(each, code)
        files[code.name_of(each)] = f"package {package}; {text}" if package else text
    return files


def resources(code: Code) -> dict[str, bytes]:
    """For `getResource`: data files at their place on the class path."""
    submission, files = code.submission, {}
    for file in (*submission.helpers, *submission.provided):
        if not file.name.lower().endswith((".java", ".class")):
            inside = f"/{file.name}".rpartition("/resources/")[2].lstrip("/")
            files[inside.removeprefix("src/main/java/").removeprefix("src/")] = file.data
    return {
        name: data
        for name, data in files.items()
        if not any(n.startswith(f"{name}/") for n in files)
    }
