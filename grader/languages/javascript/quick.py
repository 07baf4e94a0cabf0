"""Starting Node from a snapshot.

Any option of V8's, such as the size of the stack, makes Node compile its own library anew at each
start. A snapshot that was made with the same options has it compiled, and no student's code in it.
"""

import itertools
import re
from dataclasses import replace

from grader import cache
from grader.languages.builder import Builder
from grader.languages.dialect import Code
from grader.languages.quick import QuickStart
from grader.sandbox import BOX, Command, Limits

_OPTIONS = ("--no-rehash-snapshot", "--no-verify-snapshot-checksum")  # the cache has a checksum
_TRAINER = b"""\
for (const name of ["fs", "path", "readline", "string_decoder", "url", "util", "vm"]) require(name);
const nowhere = new (require("stream").Writable)({ write: (data, _, done) => done() });
new (require("console").Console)(nowhere).log(1, "a");
"""
# Each start must still draw other numbers, and be able to load a module.
_TRIAL = b'import("fs").then(() => console.log(Math.random()));'
# These hand Node's options on, or change them.
_STARTS_NODE = re.compile(r"""child_process|worker_threads|execArgv|(?:cluster|v8)["'`]""")


def quick_start(
    builder: Builder, code: Code, command: Command, limits: Limits
) -> QuickStart | None:
    """With the same limits, as the options change nothing once it has started."""
    if any(_STARTS_NODE.search(each.text) for each in code.sources):
        return None
    node, *rest = command.argv
    options = (node, *_OPTIONS, *itertools.takewhile(lambda word: word.startswith("-"), rest))
    toolchain, plain = builder.toolchain, replace(command, argv=options, pipe_stdout=False)
    key = cache.digest(plain, toolchain.stamp, toolchain.version, _TRAINER, _TRIAL)
    snapshot = cache.remember_once("snapshots", key, lambda: _make(builder, plain, limits))
    if not snapshot:
        return None
    name = f"grader_{key[:16]}.blob"
    builder.jail.add_files({name: snapshot})
    argv = (node, *_OPTIONS, f"--snapshot-blob={BOX}/{name}", *rest)
    return QuickStart(replace(command, argv=argv), limits)


def _make(submissions: Builder, node: Command, limits: Limits) -> bytes:
    """In a jail that no submission has been in. Empty before Node 18, which has no snapshots."""
    with Builder(submissions.language, submissions.isolation) as builder:
        ample = replace(builder.limits, memory_mib=max(limits.memory_mib, 1024))

        def run(script: bytes, *options: str, **files: bytes) -> tuple[bytes, bytes]:
            command = replace(node, argv=(*node.argv, "--snapshot-blob=blob", *options, "a.cjs"))
            files["a.cjs"] = script
            done = builder.jail.run(command, ample, files=files, collect=["blob"])
            failed = done.stop or done.exit_code or done.stderr
            return (b"", b"") if failed else (done.files.get("blob", b""), done.stdout)

        blob, _ = run(_TRAINER, "--no-warnings", "--build-snapshot")
        printed = {run(_TRIAL, blob=blob)[1] for _ in range(2) if blob}
        return blob if len(printed - {b""}) == 2 else b""
