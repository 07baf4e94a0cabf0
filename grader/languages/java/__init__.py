"""Java."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.errors import JudgeError
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialect import (
    MAX_ENTRY_POINTS,
    Code,
    Dialect,
    Driver,
    FunctionDriver,
    ProgramDriver,
    bundled_file,
    grammar_of,
)
from grader.languages.java import quick, spelling
from grader.languages.java.project import java_files, package_of, resources, source_text
from grader.languages.java.spelling import spell_default, spell_result, spell_type
from grader.languages.links import NO_PACKAGES, Links, names_in
from grader.languages.model import Language
from grader.languages.paths import stem
from grader.languages.prepared import prepared_folder
from grader.languages.quick import QuickStart
from grader.languages.reflection import describe, first_misfit
from grader.locale import Message, msg
from grader.sandbox import Command, Isolation, Limits
from grader.syntax import Function, blanked
from grader.tasks import Convention, Likelihood
from grader.text import excerpt
from grader.values.signature import Declaration
from grader.values.types import NODES, NONE, Kind, Type

_DRIVER = "GraderDriver"
_ARCHIVE = "javac.jsa"
_IMPORTS = "".join(
    f"import java.{package}.*;"
    for package in ("util", "util.function", "util.stream", "util.concurrent.atomic", "math", "io")
)
_EXTENDS = re.compile(r"\bclass\s+(\w+)\s*(?:<[^{]{0,200}?>\s*)?extends\s+(?:\w+\.)*(\w+)")
_WRAPPER = "class Solution{"
_SUPPLIED = {
    "Pair": "class Pair<K,V> extends java.util.AbstractMap.SimpleImmutableEntry<K,V>"
    "{Pair(K k,V v){super(k,v);}}",
    "TreeNode": "class TreeNode{int val;TreeNode left,right;TreeNode(){}TreeNode(int v){val=v;}"
    "TreeNode(int v,TreeNode l,TreeNode r){val=v;left=l;right=r;}}",
    "ListNode": "class ListNode{int val;ListNode next;ListNode(){}ListNode(int v){val=v;}"
    "ListNode(int v,ListNode n){val=v;next=n;}}",
}
_NODE_NOTES = {
    Kind.TREE: "// Supplied: class TreeNode { int val; TreeNode left, right; }\n",
    Kind.LINKED: "// Supplied: class ListNode { int val; ListNode next; }\n",
}
_KEYWORDS = re.compile(
    "abstract|boolean|byte|case|catch|char|const|default|do|double|enum|extends|final|float|goto"
    "|int|interface|long|native|new|null|package|private|public|short|static|super|switch|this|void"
)
# A List has these from Java 21 on, as on LeetCode. `@` stands for the list.
_LIST_ENDS = {
    "addFirst": "add(0,", "getFirst": "get(0", "removeFirst": "remove(0",
    "addLast": "add(", "getLast": "get(@.size()-1", "removeLast": "remove(@.size()-1",
}  # fmt: skip
_MISSING_LIST_END = (
    rf"(?m)^(.*\.java):(\d+): error: .*\n.*\n.*\n +symbol: +method ({'|'.join(_LIST_ENDS)})\(.*\n"
    r" +location: variable ([\w$]+) of type (?:List|ArrayList|Stack|Vector)\b"
)


class _Java(Driver):
    def prepare(self, code: Code, isolation: Isolation) -> Path | None:
        what = msg("the {language} compiler", language=code.language.name)
        sources = [bundled_file(f"java/{name}.java") for name in (_DRIVER, quick.TRAINER)]
        return prepared_folder(what, code.language, isolation, _warm, (sources, code.language.run))

    def quick_start(
        self, builder: Builder, code: Code, command: Command, limits: Limits
    ) -> QuickStart | None:
        return quick.quick_start(self.prepare(code, builder.isolation), command, limits)


class _Program(_Java, ProgramDriver):
    def entry_points(self, code: Code) -> Sequence[tuple[Function | None, Likelihood]]:
        """Each class with a `main`. One that reads stdin comes first, then the public one."""
        outline = code.outline
        mains = [f for f in outline.functions if f.name == "main" and not f.local]
        # From Java 25 on, main needs no parameter.
        mains = [f for f in mains if f.most and "String" in f.parameters] or [
            f for f in mains if not f.most
        ]
        readers = {c.name for c in outline["class"] if outline.inside("used_stdin", c)}
        public = outline.names("public")

        def rank(main: Function) -> tuple[bool, ...]:
            name = main.owners[-1] if main.owners else ""
            return name not in readers, name not in public, name != "Main", name != "Solution"

        mains = sorted(mains, key=rank)[:MAX_ENTRY_POINTS]
        if not mains:
            guess = Function("main", (min(public, default="Main"),)) if outline.has_errors else None
            return [(guess, Likelihood.LIKELY)]
        # Beside a class that reads stdin, one that does not is most likely a demo.
        demos = [main for main in mains if rank(main)[0] and not rank(mains[0])[0]]
        return [(m, Likelihood.UNLIKELY if m in demos else Likelihood.VERY_LIKELY) for m in mains]

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        _compile(builder, code, source_text(code, code), prepared)
        if entry is None:
            raise CompileError(
                msg("no class has the method `public static void main(String[] args)`")
            )
        # Java names the class after the file when the source declares none.
        main = _class_name(entry.owners or (stem(code.main_name),), code, code)
        return Launch(code.main_name, main=main)


class _Function(_Java, FunctionDriver):
    convention = Convention(null="null")
    construction = "{name} obj = new {call}"

    def can_express(self, type: Type) -> bool:
        """A node has no class to be made from where the parameter says only Object."""
        has_nodes = any(each.kind in NODES for each in type.walk())
        return not (has_nodes and spell_type(type) in ("Object", "List<Object>"))

    def build(
        self, builder: Builder, code: Code, entry: Function | None, prepared: Path | None
    ) -> Launch:
        signature, outline = self.signature, code.outline
        bare = any(not function.owners for function in self.task.same_name(outline))
        try:
            _compile(builder, code, _completed(code, bare=bare), prepared)
        except CompileError as error:
            if isinstance(str(error), Message):  # our own words, which quote no code
                raise
            raise type(error)(_without_additions(str(error))) from None
        if not prepared:
            builder.jail.add_files(_compile_driver(builder))
        elif f"{_DRIVER}.java" not in builder.added_sources:  # after a student's class of that name
            builder.jail.add_files({p.name: p.read_bytes() for p in prepared.glob("*.class")})
        targets = list(zip(self._targets(entry, code), signature.functions, strict=True))

        def owner(found: Function) -> str:
            file = self.file_of(found, code)
            return _class_name(("Solution",) * bare + found.owners, file, code)

        args = tuple(
            f"{owner(found)} {found.name} {describe(wanted)}" if found else "-"
            for found, wanted in targets
        )
        launch = Launch(code.main_name, main=_DRIVER, args=args)
        # Asking the driver costs a start of the JVM, which the usual spellings do not need.
        usual = all(found is None or _has_usual_types(found, wanted) for found, wanted in targets)
        if not usual and (misfit := first_misfit(builder, launch, signature)):
            raise self.wrong_parameters(misfit)
        return launch

    def _targets(self, entry: Function | None, code: Code) -> Sequence[Function | None]:
        name = self.required(entry, code).name
        if not self.signature.is_class:
            return self.located(entry, code)
        classes = code.outline["class"]
        own = next((mark for mark in classes if mark.name == name), None)
        path = tuple(mark.name for mark in classes if own and mark.holds(own)) or (name,)
        methods = (self._method(code, each, name) for each in self.signature.functions[1:])
        return [Function("new", path), *(replace(method, owners=path) for method in methods)]

    def _method(self, code: Code, wanted: Declaration, name: str) -> Function:
        """Of the class itself, or else of one that it extends."""
        parents = {
            child: parent
            for file in code.sources
            for child, parent in _EXTENDS.findall(blanked(file.text, file.outline["text"]))
        }
        while True:
            try:
                return self.member(code, wanted, name)
            except CompileError:
                if not (name := parents.pop(name, "")):
                    raise

    def spell_value(self, value: Any, type: Type) -> str:
        return spelling.spell_value(value, type)

    def declaration(self, function: Declaration) -> str:
        args = ", ".join(
            f"{spell_type(type)} {name}{'_' * bool(_KEYWORDS.fullmatch(name))}"
            for name, type in function.args
        )
        creates = self.signature.is_class and function.name == self.signature.name
        result = "" if creates else f"{spell_result(function.returns)} "
        return f"public {result}{function.name}({args})"

    def starter(self, language: Language) -> str:
        methods = []
        for function in self.signature.functions:
            returns = function.returns
            body = (
                "" if returns == NONE else f"        return {spell_default(spell_result(returns))};"
            )
            methods.append(f"    {self.declaration(function)} {{\n{body}\n    }}\n")
        name = self.signature.name if self.signature.is_class else "Solution"
        imports = (
            "import java.math.BigInteger;\n" * self.uses(Kind.BIGINT) + "import java.util.*;\n"
        )
        notes = "".join(note for kind, note in _NODE_NOTES.items() if self.uses(kind))
        return f"{imports}\n{notes}class {name} {{\n" + "\n".join(methods) + "}\n"


def _has_usual_types(found: Function, wanted: Declaration) -> bool:
    def pattern(type: Type) -> str:
        spellings = (spell_type(type, boxed=boxed) for boxed in (False, True))
        return rf"\s*(?:{'|'.join(map(re.escape, spellings))})\s+\w+\s*"

    patterns = ",".join(pattern(type) for _, type in wanted.args)
    return bool(re.fullmatch(rf"\({patterns}\)", found.parameters))


def _compile(builder: Builder, code: Code, main_text: str, prepared: Path | None) -> None:
    flags: tuple[str, ...] = ()
    if prepared and (prepared / _ARCHIVE).exists():
        flags = (f"-J-XX:SharedArchiveFile={prepared / _ARCHIVE}", "-J-Xlog:disable")
    builder.jail.add_files(resources(code))
    Links(code).build(lambda chosen: _javac(builder, java_files(code, chosen, main_text), flags))


def _javac(builder: Builder, texts: Mapping[str, str], flags: tuple[str, ...]) -> None:
    """Where an older compiler misses a method such as `removeLast`, spell it out."""
    main, *others = texts

    def compile(texts: Mapping[str, str]) -> None:
        builder.compile(main, {n: text.encode() for n, text in texts.items()}, flags, (*others,))

    try:
        compile(texts)
    except CompileError as error:
        files = {name: text.split("\n") for name, text in texts.items()}
        for name, number, method, variable in re.findall(_MISSING_LIST_END, str(error)):
            lines, at = files.get(name, []), int(number) - 1
            older = _LIST_ENDS[method].replace("@", r"\1")
            call = rf"(?<![\w$.])((?:this\.)?{re.escape(variable)})\.{method}\("
            lines[at : at + 1] = [re.sub(call, rf"\1.{older}", s) for s in lines[at : at + 1]]
        if (rewritten := {name: "\n".join(lines) for name, lines in files.items()}) == texts:
            raise
        compile(rewritten)


def _warm(builder: Builder) -> Mapping[str, bytes]:
    """The driver's classes, and archives that start java and, from JDK 13 on, javac faster."""
    try:
        flags = ("-J-XX:+IgnoreUnrecognizedVMOptions", f"-J-XX:ArchiveClassesAtExit={_ARCHIVE}")
        driver = _compile_driver(builder, *flags)
        return {**driver, **quick.make_archive(builder)}
    except JudgeError:
        return {}


def _compile_driver(builder: Builder, *flags: str) -> Mapping[str, bytes]:
    name = f"{_DRIVER}.java"
    command = builder.build_command(name, flags)
    run = builder.attempt(command, {name: bundled_file(f"java/{name}")}, ["*.class", _ARCHIVE])
    if run.stop or run.exit_code:
        raise JudgeError(msg("the Java driver does not build: {why}", why=excerpt(run.stderr, 300)))
    return run.files


def _completed(code: Code, *, bare: bool) -> str:
    """With LeetCode's imports and classes, and a class around bare methods, on the same lines."""
    text, outline = source_text(code, code), code.outline
    start = max((mark.end for mark in outline["package"]), default=0)
    end = max((mark.end for mark in outline["heading"]), default=0)
    opening, closing = (_WRAPPER, "\n}") if bare else ("", "")
    lacking = outline.names("supplied") - names_in(code.sources, "class")
    opening = "".join(source for name, source in _SUPPLIED.items() if name in lacking) + opening
    data = blanked(text, outline["javafx"]).encode()
    package, imports, rest = (part.decode() for part in (data[:start], data[start:end], data[end:]))
    return package + _IMPORTS + imports + opening + rest.rstrip() + closing


def _without_additions(message: str) -> str:
    lines = message.split("\n")
    for at, line in enumerate(lines[:-1]):
        for addition in (_IMPORTS, *_SUPPLIED.values(), _WRAPPER):
            lines[at] = lines[at].replace(addition, "")
        if lines[at + 1].strip() == "^":
            lines[at + 1] = lines[at + 1].removeprefix(" " * (len(line) - len(lines[at])))
    return "\n".join(lines)


def _class_name(owners: Sequence[str], file: Code, code: Code) -> str:
    return ".".join(filter(None, [package_of(file, code), "$".join(owners)]))


DIALECT = Dialect(
    grammar=grammar_of("java"),
    comment="//",
    needs_main=True,
    program=_Program,
    function=_Function,
    exports=("class",),
    compile_hints=(
        (r"error: package (?:org|com|net|io|lombok|javafx)\b.* does not exist", NO_PACKAGES),
    ),
    exception=r'Exception in thread "[^"\n]*" (?:java\.(?:lang|util|io)\.)?([\w.$]+)',
    known_exceptions=(
        "((Array|String)?IndexOutOfBounds|NullPointer|Arithmetic|NumberFormat|NoSuchElement"
        "|InputMismatch|ClassCast|ConcurrentModification|UnsupportedOperation|NegativeArraySize"
        "|Illegal(Argument|State)|EmptyStack|ArrayStore|Runtime|IO|FileNotFound)Exception"
        "|(StackOverflow|Assertion|ExceptionInInitializer|OutOfMemory)Error"
    ),
    exception_hints=(
        (
            r"NoSuchElementException.*\n.*java\.util\.Scanner",
            msg("it read past the end of the input; make one Scanner, and use it throughout"),
        ),
    ),
    foreign_frame=(
        rf"^\tat (?:{_DRIVER}|(?:java\.base/)?(?:jdk\.internal|java\.lang|sun)\.reflect\.).*\n"
    ),
)
