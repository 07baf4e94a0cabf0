"""`grader run --watch`: judging again whenever the job has changed."""

import sys
import time
from collections.abc import Callable
from typing import NoReturn

import typer

from grader import notices
from grader.errors import InputError, JudgeError
from grader.grading import Job
from grader.locale import joined, msg
from grader.text import printable

_PAUSE_SECONDS = 0.1
_MOST_BUSY_SHARE = 0.05  # a large project is read less often


def watch_job(read_job: Callable[[], Job], judge: Callable[[Job], object]) -> NoReturn:
    """Compares content, not dates, which also works on network drives and across WSL."""
    while True:
        judged: object = None
        try:
            job = read_job()
            judged = _content(job)
            judge(job)
        except (InputError, JudgeError) as error:
            judged = judged or str(error)
            notices.say(joined(": ", ["grader", printable(str(error))]))
        sys.stdout.flush()
        notices.say(msg("Waiting for a save. Ctrl+C ends this."))
        before = seen = judged
        # Seen twice, since an editor may save by emptying or removing the file first.
        while seen == judged or seen != before:
            started = time.thread_time()
            before, seen = seen, _look(read_job)
            time.sleep(max(_PAUSE_SECONDS, (time.thread_time() - started) / _MOST_BUSY_SHARE))
        typer.echo(f"\n--- {time.strftime('%H:%M:%S')} ---", err=True)


def _look(read_job: Callable[[], Job]) -> object:
    try:
        return _content(read_job())
    except (InputError, JudgeError) as error:
        return str(error)


def _content(job: Job) -> object:
    return job.source.sha256, job.problem.digest, job.settings.own_input
