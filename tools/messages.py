"""Updates each catalog in grader/locale from the code. Name a locale to start its catalog.

A catalog holds no line numbers and no dates, so it changes only when a message does.
"""

import argparse
import io
import tomllib
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "grader" / "locale"
KEYWORDS = {"msg": None, "plural": (1, 2)}
HEADER = """\
msgid ""
msgstr ""
"Language: {locale}\\n"
"Plural-Forms: {plural_forms}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    """An id or a translation has one form, or one for each grammatical number."""
    return (text,) if isinstance(text, str) else tuple(text)


def extract() -> list[Message]:
    """Every message in the code and the templates, in the order of their ids."""
    mappings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["babel"]["mappings"]
    methods = [(mapping["pattern"], mapping["method"]) for mapping in mappings]
    options = {mapping["pattern"]: mapping for mapping in mappings}
    found = Catalog()
    for path, line, id, *_ in extract_from_dir(ROOT / "grader", methods, options, KEYWORDS):
        found.add(id, locations=[(path, line)])
    return sorted((message for message in found if message.id), key=lambda m: forms(m.id)[0])


def read_catalog(path: Path) -> Catalog:
    return read_po(io.BytesIO(path.read_bytes()))


def update(path: Path, messages: list[Message]) -> int:
    """Keeps the translations that are still used. Returns how many are missing."""
    old = read_catalog(path) if path.exists() else Catalog(locale=path.stem)
    new, missing = Catalog(locale=path.stem), 0
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in messages:
        known = old.get(message.id)
        count = old.num_plurals if message.pluralizable else 1
        texts = ((forms(known.string) if known else ()) + ("",) * count)[:count]
        flags = ["fuzzy"] if known and known.fuzzy else []
        new.add(message.id, texts if message.pluralizable else texts[0], flags=flags)
        missing += bool(flags) or not all(texts)
    body = io.BytesIO()
    write_po(body, new, width=100, no_location=True, omit_header=True)
    header = HEADER.format(locale=path.stem, plural_forms=old.plural_forms)
    path.write_bytes(header.encode() + body.getvalue())
    return missing


def locale_name(text: str) -> str:
    try:
        return str(Locale.parse(text.replace("-", "_"), resolve_likely_subtags=False))
    except UnknownLocaleError as error:
        raise ValueError(text) from error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locale", nargs="*", type=locale_name, help="such as de or pt_BR")
    started = {FOLDER / f"{locale}.po" for locale in parser.parse_args().locale if locale != "en"}
    messages = extract()
    for path in sorted({*FOLDER.glob("*.po"), *started}):
        print(f"{path.relative_to(ROOT)}: {update(path, messages)} of {len(messages)} to translate")


if __name__ == "__main__":
    main()
