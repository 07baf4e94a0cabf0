"""Loading a case that is written as calls and a result."""

import contextlib
from typing import Any

from grader.errors import suggest
from grader.locale import joined, msg
from grader.problem.spec import CaseSpec
from grader.values.conform import MisfitError, Untyped, conform
from grader.values.notation import read_value
from grader.values.signature import Call, Declaration, Signature


def calls_of(spec: CaseSpec, signature: Signature) -> list[Call]:
    """Raises ValueError, with words for the problem's author."""
    if spec.call is not None:
        calls = signature.read_calls(spec.call)
        if spec.function not in (None, calls[0].name):
            raise ValueError(msg("calls another function than `function` names"))
        return calls
    if signature.is_class:
        if not spec.calls or not all(isinstance(call, list) and call for call in spec.calls):
            raise ValueError(
                msg(
                    "a class's case is `calls: [[{name}, ...], [METHOD, ...]]`, each with its "
                    "arguments",
                    name=signature.name,
                )
            )
        return signature.conform([Call(str(name), args) for name, *args in spec.calls])
    if spec.calls is not None:
        raise ValueError(msg("is for a class; a function's case gives `args` or `call`"))
    if spec.function is None and len(signature.functions) > 1:
        raise ValueError(msg("needs a `function`, as the problem has several"))
    function = signature.function(spec.function or signature.name)
    return signature.conform([Call(function.name, _in_order(spec.args, function))])


def _in_order(args: Any, function: Declaration) -> list[Any]:
    if not isinstance(args, dict):
        return [] if args is None else args if isinstance(args, list) else [args]
    names = [name for name, _ in function.args]
    for name in args:
        if name not in names:
            hint = suggest(name, names)
            raise ValueError(msg("'{name}' is not an argument{hint}", name=name, hint=hint))
    if missing := [name for name in names if name not in args]:
        raise ValueError(msg("has no value for '{name}'", name=missing[0]))
    return [args[name] for name in names]


def answer_of(written: Any, calls: list[Call], signature: Signature, *, literal: bool) -> bytes:
    """With `literal`, quoted text is first tried as a Python literal. Raises ValueError."""
    wanted = signature.answer(calls)
    if literal and isinstance(written, str):
        with contextlib.suppress(ValueError):
            return signature.write_answer(conform(read_value(written), wanted))
    if signature.is_class and isinstance(written, list) and len(written) != len(calls):
        raise ValueError(
            msg(
                "should list one result for each of the {count} calls, with null for none",
                count=len(calls),
            )
        )
    try:
        return signature.write_answer(conform(written, wanted))
    except MisfitError as error:
        if isinstance(written, str) and not isinstance(written, Untyped) and not literal:
            raise ValueError(joined("; ", [error, msg("leave out the quotes")])) from None
        raise
