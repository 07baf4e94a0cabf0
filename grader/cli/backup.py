"""`grader backup` and `grader restore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from grader.cli.serve import DEFAULT_DATA, DatabaseOption, need_web_extra
from grader.locale import msg
from grader.text import printable

File = Annotated[Path, Argument(metavar="FILE", help="The backup, which is a zip file.")]
Data = Annotated[Path, Option(metavar="DIR", help="As for `grader serve`.")]


def backup(file: File, data: Data = DEFAULT_DATA, database: DatabaseOption = None) -> None:
    """Save all that a web judge stores in one file, even while it runs."""
    need_web_extra("backup")
    from grader.web.storage.backup import back_up
    from grader.web.storage.database import database_url

    manifest = back_up(file, data, database_url(data, database))
    print(printable(msg("Saved {what} in {file}", what=manifest.summary, file=file)))


def restore(
    file: File,
    data: Data = DEFAULT_DATA,
    database: DatabaseOption = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace what is there, after making a backup of it.")
    ] = False,
) -> None:
    """Bring a backup back, into SQLite or PostgreSQL. The server must be stopped."""
    need_web_extra("restore")
    from grader.web.storage import backup
    from grader.web.storage.database import database_url

    manifest, kept = backup.restore(file, data, database_url(data, database), replace=replace)
    if kept:
        print(printable(msg("What was there before is in {file}", file=kept)))
    print(
        printable(
            msg("Restored {what}, as of {time}", what=manifest.summary, time=manifest.made_at)
        )
    )
