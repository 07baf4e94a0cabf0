"""A form that is sent twice, by a double click or a reload, acts once and is answered alike."""

import asyncio
import hashlib
import time
from dataclasses import dataclass, field

from starlette.datastructures import FormData, Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grader.files import MIB

KEEP_SECONDS = 600
_MOST_ANSWERS = 2000
_MOST_BYTES = 64 * MIB


@dataclass
class _Answer:
    fields: str  # a digest of what was sent
    at: float = field(default_factory=time.monotonic)
    messages: list[Message] = field(default_factory=list)
    size: int = 0
    finished: asyncio.Event = field(default_factory=asyncio.Event)


class _Repeat(Exception):
    def __init__(self, answer: _Answer) -> None:
        self.answer = answer


async def refuse_repeat(request: Request, session: str, form: FormData) -> None:
    """Ends the request with the earlier answer, if this form was last sent with these fields."""
    digest = hashlib.sha256()
    for name, value in [("", str(request.url)), *form.multi_items()]:
        sent = value if isinstance(value, str) else (value.filename, value.size)
        digest.update(repr((name, sent)).encode())
    answers, key = request.state.answers, (session[:100], str(form["once"])[:100])
    while (earlier := answers.get(key)) and earlier.fields == digest.hexdigest():
        if earlier.finished.is_set():
            raise _Repeat(earlier)
        await earlier.finished.wait()
    answers.pop(key, None)  # so that the oldest comes first
    answers[key] = _Answer(digest.hexdigest())
    request.state.answering = key, answers[key]


class RepeatsMiddleware:
    """Keeps the latest answers to forms. They are in memory alone, since some hold a secret."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: dict[tuple[str, str], _Answer] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self._app(scope, receive, send)
        self._forget_old()
        state = scope.setdefault("state", {})
        state["answers"] = self._answers

        async def record(message: Message) -> None:
            if "answering" in state:
                state["answering"][1].messages.append(dict(message))
                state["answering"][1].size += len(message.get("body", b""))
            await send(message)

        try:
            await self._app(scope, receive, record)
        except _Repeat as repeat:
            for message in repeat.answer.messages:
                await send(dict(message))
        finally:
            if "answering" in state:
                key, answer = state["answering"]
                if not _is_final(answer) and self._answers.get(key) is answer:
                    del self._answers[key]
                answer.finished.set()

    def _forget_old(self) -> None:
        size = sum(answer.size for answer in self._answers.values())
        for key, answer in list(self._answers.items()):
            fits = size <= _MOST_BYTES and len(self._answers) <= _MOST_ANSWERS
            if fits and time.monotonic() - answer.at < KEEP_SECONDS:
                break
            size -= self._answers.pop(key).size


def _is_final(answer: _Answer) -> bool:
    """What was refused may be tried again, and a download should be fresh."""
    if not answer.messages or answer.messages[0]["status"] >= 400:
        return False
    return "content-disposition" not in Headers(raw=answer.messages[0]["headers"])
