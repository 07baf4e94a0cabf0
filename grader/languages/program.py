"""A built submission in its jail, ready to run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self

from grader.files import MIB
from grader.languages.builder import Builder, Launch
from grader.languages.data import data_files
from grader.languages.messages import Messages, shorten_lines
from grader.languages.quick import QuickStart, Starter
from grader.languages.readings import Reading
from grader.sandbox import Command, Limits, Pipes, Run, Stop
from grader.tasks import Execution, FunctionTask

if TYPE_CHECKING:
    from grader.sandbox.relay import Peer

_STDOUT_PATH = re.compile(r"/dev/stdout|/fd/1\b")


class Program:
    def __init__(self, builder: Builder, launch: Launch, reading: Reading) -> None:
        self.language = builder.language
        self.style = reading.style
        self.reading = reading
        self._builder = builder
        self._launch = launch
        self._task = reading.driver.task
        self._messages = Messages(reading.code)
        submission = reading.code.submission
        sources = (submission.main, *submission.helpers)
        self._opens_stdout = any(_STDOUT_PATH.search(source.text) for source in sources)
        self._data = data_files(reading.code)
        self._commands: dict[Limits, tuple[Command, QuickStart | None]] = {}
        self._starter = Starter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._builder.jail.close()

    def started_by(self, starter: Launch, files: Mapping[str, bytes]) -> "Program":
        """The same build in the same jail, as the arguments of a script such as a tracer."""
        self._builder.jail.add_files(files)
        own = self._launch
        args = (*starter.args, own.source, *own.args)
        launch = replace(starter, args=args, imports=starter.imports | own.imports)
        return Program(self._builder, launch, self.reading)

    def run(
        self,
        stdin: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
        link: "Pipes | Peer | None" = None,
    ) -> Execution:
        """With a `link`, it talks with another program in place of reading `stdin`."""
        if self._data:  # a copy for each run, which does not count as what the program writes
            size = sum(len(data) + 4096 for data in self._data.values())
            limits = replace(limits, scratch_mib=limits.scratch_mib + size // MIB)
            files = {**self._data, **files}
        command, quick = self._commands_for(limits)
        if args:
            command = replace(command, argv=(*command.argv, *args))
        if isinstance(link, Pipes):
            command = replace(command, env={**command.env, "GRADER_FLUSH_LINES": "1"})

        def execute(data: bytes) -> Execution:
            start = partial(
                self._builder.jail.run, stdin=link or data, files=files, collect=collect
            )
            if quick and not (link or args):
                run = self._starter.run(start, command, limits, quick, len(data))
            else:
                run = start(command, limits)
            return self._read_stderr(run) if run.stderr else Execution(run, run.stdout)

        return self._task.run(stdin, execute)

    @property
    def takes_batches(self) -> bool:
        """Not with data files, which one input could change for the next."""
        return self.reading.driver.takes_batches(self.reading.code) and not self._data

    def run_batch(
        self, inputs: Sequence[bytes], limits: Limits
    ) -> tuple[list[Execution | None], Stop | None]:
        """Many inputs in one run, as `FunctionTask.run_batch` describes. Never for a score."""
        assert isinstance(self._task, FunctionTask)
        command, quick = self._commands_for(limits)
        command = quick.command if quick else command
        return self._task.run_batch(inputs, partial(self._builder.jail.run, command, limits))

    def _commands_for(self, limits: Limits) -> tuple[Command, QuickStart | None]:
        if limits not in self._commands:
            builder, reading = self._builder, self.reading
            command = builder.command(self.language.run, self._launch, limits)
            command = replace(command, pipe_stdout=self._opens_stdout)
            quick = reading.driver.quick_start(builder, reading.code, command, limits)
            self._commands[limits] = command, quick
        return self._commands[limits]

    def _read_stderr(self, run: Run) -> Execution:
        said = shorten_lines(run.stderr.decode(errors="replace"))
        execution = Execution(run, run.stdout, self._messages.stderr(said))
        # When a thread other than the main one dies of an exception, the exit code is still 0.
        if run.exit_code == 0 and (run.stdout or "Exception in thread" not in said):
            return execution
        refusal = self.language.out_of_memory
        return replace(
            execution,
            out_of_memory=bool(refusal and re.search(refusal, said, re.MULTILINE)),
            error=self._messages.exception(said),
        )
