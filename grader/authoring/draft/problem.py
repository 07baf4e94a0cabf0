"""The files of a problem that is drafted from a solution."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import yaml

from grader.authoring.draft.declarations import Draft, read_draft, widened
from grader.authoring.draft.docstrings import as_expressions, split_docstring
from grader.authoring.draft.doctests import UNKNOWN
from grader.authoring.draft.proposals import Args, Evidence, propose, typical
from grader.errors import InputError
from grader.judge import Settings, Toolbox
from grader.judge.endings import fault
from grader.locale import msg
from grader.problem import Problem, Tool
from grader.sandbox import Limits
from grader.source import Source
from grader.values.notation import read_value
from grader.values.signature import Call, Declaration
from grader.values.types import Kind, parse_type

_QUICK = Limits(cpu_seconds=0.5, output_mib=1)


class Drafter:
    """Asks the reference, in the jail, which edge values it takes."""

    def __init__(self, id: str, source: Source, wanted: Sequence[str], settings: Settings) -> None:
        if settings.languages.of(source.name).dialect != "python":
            raise InputError(msg("{file}: --from reads only Python", file=source.name))
        self.draft: Draft = read_draft(source, wanted)
        self.signature = self.draft.signature
        self.docs = {name: split_docstring(text) for name, text in self.draft.docstrings.items()}
        self.title = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", id).strip().capitalize()
        problem = Problem(id=id, title={}, groups=(), signature=self.signature)
        self.understood: set[str] = set()
        with Toolbox(problem, settings) as self._toolbox:
            self._reference = Tool(source)
            self.constraints = {f.name: self._constraints(f) for f in self.signature.functions}
            functions = tuple(map(self._widened, self.signature.functions))
        self.signature = replace(self.signature, functions=functions)

    @property
    def not_understood(self) -> list[str]:
        """The lines under "Constraints:" that became no expression."""
        lines = (line for doc in self.docs.values() for line in doc.constraints)
        return [line for line in dict.fromkeys(lines) if line not in self.understood]

    def statement(self) -> str:
        several = len(self.signature.functions) > 1
        parts = [
            f"`{name}`: {doc.statement}" if name and several else doc.statement
            for name, doc in self.docs.items()
            if doc.statement
        ]
        return "\n\n".join([*parts, *self.not_understood])

    def spec(self, reference: str) -> str:
        return "".join(f"{line}\n" for line in self._lines(reference))

    def _lines(self, reference: str) -> Iterator[str]:
        signature = self.signature
        first, *others = signature.functions
        yield from (f"title: {_scalar(self.title)}", f"reference: {_scalar(reference)}")
        if signature.is_class:
            yield from ("class:", f"  name: {first.name}", f"  init: {_args(first)}", "  methods:")
            for method in others:
                gives = method.returns.kind is not Kind.NONE
                returns = f", returns: {_scalar(str(method.returns))}" if gives else ""
                yield f"    {method.name}: {{args: {_args(method)}{returns}}}"
            yield from self._rules(signature.functions)
        elif others:
            yield "functions:"
            for function in signature.functions:
                for at, line in enumerate([*_function(function), *self._rules([function])]):
                    yield ("    " if at else "  - ") + line
        else:
            yield from ("function:", *(f"  {line}" for line in _function(first)))
            yield from self._rules([first])
        yield from (f"# Not understood, so not enforced: {line}" for line in self.not_understood)
        yield from self._samples()

    def _rules(self, functions: Sequence[Declaration]) -> Iterator[str]:
        lines: dict[str, str] = {}
        for function in functions:
            stated, proposed = self.constraints[function.name]
            lines |= dict.fromkeys(stated, "")
            # The methods of a class share their constraints, by the names of their arguments.
            taken = {_subject(line) for line in lines} if len(functions) > 1 else set()
            lines |= {line: "  # proposed" for line in proposed if _subject(line) not in taken}
        yield from ["constraints:"] if lines else ()
        yield from (f"  - {_scalar(line, in_flow=False)}{note}" for line, note in lines.items())
        options = []
        words = " ".join(self._words(function) for function in functions).lower()
        is_sorted = any(
            example.is_sorted and example.calls[0].name == functions[0].name
            for example in self.draft.examples
        )
        is_free = is_sorted or re.search(r"any order|order does(n't| not) matter|任意顺序", words)
        if is_free and functions[0].answer.kind is Kind.LIST:
            options.append("any_order: 1")
        if any(part.kind is Kind.FLOAT for f in functions for part in f.answer.walk()):
            options.append("tolerance: 1.0e-6")
        yield from [f"checker: {{{', '.join(options)}}}"] if options else ()

    def _samples(self) -> Iterator[str]:
        signature = self.signature
        cases: dict[str, None] = {}
        for example in self.draft.examples:
            case = f"call: {_scalar(signature.write(example.calls).decode().strip())}"
            if example.answer is not UNKNOWN:
                answer = signature.write_answer(example.answer).decode().strip()
                case += f", returns: {_scalar(answer)}"
            cases[f"  - {{{case}}}"] = None
        if cases:
            yield from ("cases:  # the samples; the hidden cases are generated", *cases)
            # With samples and no constraints, the hidden cases must be asked for.
            if not all(any(self.constraints[f.name]) for f in signature.functions):
                yield "groups:"
                tasks = signature.functions[: 1 if signature.is_class else None]
                for task in tasks:
                    yield f"  - {{name: {task.name}, points: {100 // len(tasks)}, cases: auto}}"

    def _words(self, function: Declaration) -> str:
        return f"{self.docs[''].statement} {self.docs[function.name].statement}"

    def _constraints(self, function: Declaration) -> tuple[list[str], list[str]]:
        """Those that the docstrings state, and those that are proposed."""
        names = [name for name, _ in function.args]
        sharing = self.signature.functions if self.signature.is_class else [function]
        docs = [self.docs[name] for name in ("", *(each.name for each in sharing))]
        args = {name: type for each in sharing for name, type in each.args}
        read = as_expressions([line for doc in docs for line in doc.constraints], args)
        self.understood |= read.keys()
        stated = [expression for expressions in read.values() for expression in expressions]
        calls = (call for example in self.draft.examples for call in example.calls)
        evidence = Evidence(
            function,
            stated,
            [dict(zip(names, c.args, strict=True)) for c in calls if c.name == function.name],
            self._words(function),
            self.draft.is_search,
            lambda args: self._answer(function, args) is not None,
        )
        return stated, propose(evidence)

    def _widened(self, function: Declaration) -> Declaration:
        """With a result type that holds the answer for the largest numbers, such as 20!."""
        args = {name: typical(type) for name, type in function.args}
        for line in itertools.chain(*self.constraints[function.name]):
            if (top := re.search(r"(\w+) <= (\d{1,18})(?:\*\*(\d))?$", line)) and top[1] in args:
                args[top[1]] = int(top[2]) ** int(top[3] or 1)
        try:
            answer = None if self.signature.is_class else self._answer(function, args)
            values = [read_value(answer.decode())] if answer else []
        except ValueError:
            return function
        return replace(function, returns=parse_type(widened(function.returns, values)))

    def _answer(self, function: Declaration, args: Args) -> bytes | None:
        """None where the reference fails."""
        signature = self.signature
        calls = [Call(function.name, list(args.values()))]
        if signature.is_class and function.name != signature.name:
            usual = [typical(type) for _, type in signature.functions[0].args]
            calls.insert(0, Call(signature.name, usual))
        try:
            stdin = signature.write(signature.conform(calls))
        except ValueError:
            return None
        execution = self._toolbox.attempt(self._reference, "reference", stdin, _QUICK)
        return None if fault(execution, _QUICK) else execution.output


def _function(function: Declaration) -> Iterator[str]:
    yield from (f"name: {function.name}", f"args: {_args(function)}")
    yield f"changes: {function.changes}" if function.changes else f"returns: {function.returns}"


def _args(function: Declaration) -> str:
    return f"{{{', '.join(f'{name}: {_scalar(str(type))}' for name, type in function.args)}}}"


def _subject(constraint: str) -> str:
    return re.sub(r'-?\b\d+\b|".*"', "", constraint)


def _scalar(text: str, *, in_flow: bool = True) -> str:
    """As YAML, with quotes only where they are needed."""
    try:
        is_plain = yaml.load(f"[{text}]" if in_flow else f"- {text}", yaml.BaseLoader) == [text]
    except yaml.YAMLError:
        is_plain = False
    if is_plain and text not in ("", "null"):
        return text
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)
