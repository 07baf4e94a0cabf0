"""For drivers that learn a function's parameter types as they run: those of Java and Go."""

from grader.languages.builder import Builder, Launch
from grader.sandbox import Limits
from grader.values.signature import Declaration, Signature
from grader.values.types import Kind, Type


def describe(function: Declaration) -> str:
    """The place of `changes` or -1, the count and places of `keeps`, the arguments, the answer."""
    names = [name for name, _ in function.args]
    changes = names.index(function.changes) if function.changes else -1
    args = Type(Kind.TUPLE, tuple(type for _, type in function.args))
    types = (f"{type.kind} {len(type.parts)}" for type in (*args.walk(), *function.answer.walk()))
    places = (changes, len(function.keeps), *map(names.index, function.keeps))
    return " ".join([*map(str, places), *types])


def first_misfit(builder: Builder, launch: Launch, signature: Signature) -> Declaration | None:
    """A function whose parameters cannot hold the declared types, as the built driver says."""
    limits = Limits(cpu_seconds=5)
    run = builder.jail.run(builder.command(builder.language.run, launch, limits), limits, b"0\n")
    answers = zip(signature.functions, run.stdout.split(), strict=False)
    return next((function for function, answer in answers if answer == b"misfit"), None)
