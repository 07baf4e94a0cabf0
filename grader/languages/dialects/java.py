import re
from collections.abc import Mapping
from pathlib import Path

from grader.errors import JudgeError
from grader.languages import scan
from grader.languages.builder import Builder, CompileError, Launch
from grader.languages.dialects.plain import Dialect, Submission, driver
from grader.languages.model import Language
from grader.languages.prepared import prepared_folder
from grader.problem.signature import Signature, Type
from grader.sandbox import Isolation
from grader.text import excerpt

_DRIVER = "GraderDriver"
_ARCHIVE = "javac.jsa"
_IMPORTS = "".join(
    f"import java.{package}.*;"
    for package in ("util", "util.function", "util.stream", "util.concurrent.atomic", "math", "io")
)
_WRAPPER = "class Solution{"
_PAIR = (
    "class Pair<K,V> extends java.util.AbstractMap.SimpleImmutableEntry<K,V>"
    "{Pair(K k,V v){super(k,v);}}"
)
_PACKAGE = r"\A\s*+package\s++([\w$.\s]++);"
_PUBLIC_TYPE = (
    r"\bpublic(?=\s++(?:(?:final|abstract|strictfp|sealed)\s++){0,3}"
    r"(?:class|interface|enum|record)\b)"
)
# A List has these from Java 21 on, as on LeetCode. `@` stands for the list.
_LIST_ENDS = {
    "addFirst": "add(0,", "getFirst": "get(0", "removeFirst": "remove(0",
    "addLast": "add(", "getLast": "get(@.size()-1", "removeLast": "remove(@.size()-1",
}  # fmt: skip
_MISSING_LIST_END = (
    rf"\.java:(\d+): error: .*\n.*\n.*\n +symbol: +method ({'|'.join(_LIST_ENDS)})\(.*\n"
    r" +location: variable ([\w$]+) of type (?:List|ArrayList|Stack|Vector)\b"
)
_PRIMITIVES = {"float": "double", "bool": "boolean", "str": "String"}
_BOXES = {"int": "Integer", "char": "Character"}
_DEFAULTS = {"bool": "false", "char": "'?'", "str": '""'}


class Java(Dialect):
    comment = "//"
    has_functions = True
    needs_main = True

    noise = "|".join(
        [
            scan.LINE_COMMENT,
            scan.BLOCK_COMMENT,
            r'"""[\s\S]*?(?:"""|\Z)',
            scan.DOUBLE_QUOTED,
            scan.SINGLE_QUOTED,
        ]
    )
    definition = r"(?<![\w.$])(?!(?:if|for|while|switch|catch)\b)([\w$]++)\s*+\("
    body = r"\s*+(?:throws\b[\w.,\s]*+)?\{"
    reads_stdin = (
        r"\b(?:System|FileDescriptor)\s*+\.\s*+(?:in|console)\b|/dev/stdin|\bIO\.readln\b"
        r"|(?:Scanner|Reader|Stream)\(in\)"
    )
    acts_alone = r"\bvoid\s++main\s*+\("

    exception = r'Exception in thread "[^"\n]*" (?:java\.(?:lang|util|io)\.)?([\w.$]+)'
    known_exceptions = (
        "((Array|String)?IndexOutOfBounds|NullPointer|Arithmetic|NumberFormat|NoSuchElement"
        "|InputMismatch|ClassCast|ConcurrentModification|UnsupportedOperation|NegativeArraySize"
        "|Illegal(Argument|State)|EmptyStack|ArrayStore|Runtime|IO|FileNotFound)Exception"
        "|(StackOverflow|Assertion|ExceptionInInitializer|OutOfMemory)Error"
    )
    exception_hints = {  # noqa: RUF012
        "has parameters of other types": "the function's parameters are not of the types wanted",
        r"NoSuchElementException.*\n.*java\.util\.Scanner": (
            "it read past the end of the input; make one Scanner, and use it throughout"
        ),
    }
    foreign_frame = (
        rf"^\tat (?:{_DRIVER}|(?:java\.base/)?(?:jdk\.internal|java\.lang|sun)\.reflect\.).*\n"
    )

    def prepare(self, language: Language, isolation: Isolation, work: Submission) -> Path | None:
        source = driver(f"{_DRIVER}.java")
        return prepared_folder(f"the {language.name} compiler", language, isolation, _warm, source)

    def build(self, builder: Builder, work: Submission, prepared: Path | None) -> Launch:
        code = self.mask(work.text)
        # A public class would have to be in a file of its own name.
        text = scan.without(work.text, scan.at_top_level(code, _PUBLIC_TYPE))
        name = builder.language.source_name
        flags: tuple[str, ...] = ()
        if prepared and (prepared / _ARCHIVE).exists():
            flags = (f"-J-XX:SharedArchiveFile={prepared / _ARCHIVE}", "-J-Xlog:disable")
        if work.signature is None:
            _compile(builder, text, flags)
            return Launch(name, main=_main_class(code))
        if prepared:
            builder.jail.add_files({p.name: p.read_bytes() for p in prepared.glob("*.class")})
        else:
            builder.jail.add_files(_compile_driver(builder))
        namesakes = self.namesakes(code, work.signature)
        bare = bool(namesakes) and not scan.types_around(code, namesakes[0].start)
        try:
            _compile(builder, _completed(text, code, bare=bare), flags)
        except CompileError as error:
            raise type(error)(_without_additions(str(error))) from None
        function, *_ = self.callables(code, work.signature)
        types = (f"{type.leaf}:{type.depth}" for _, type in work.signature.args)
        owner = _class_at(code, function.start) or _qualified(code, "Solution")
        return Launch(name, main=_DRIVER, args=(owner, function.name, *types))

    def declaration(self, signature: Signature) -> str:
        args = ", ".join(f"{_array(type)} {name}" for name, type in signature.args)
        return f"public {_list(signature.returns)} {signature.name}({args})"

    def function_starter(self, signature: Signature) -> str:
        returns = signature.returns
        default = "new ArrayList<>()" if returns.depth else _DEFAULTS.get(returns.leaf, "0")
        return (
            f"import java.util.*;\n\nclass Solution {{\n    {self.declaration(signature)} {{\n"
            f"        return {default};\n    }}\n}}\n"
        )


def _compile(builder: Builder, text: str, flags: tuple[str, ...]) -> None:
    """Where an older compiler misses a method such as `removeLast`, spell it out."""
    name = builder.language.source_name
    try:
        builder.compile(name, {name: text.encode()}, flags)
    except CompileError as error:
        lines = text.split("\n")
        for number, method, variable in re.findall(_MISSING_LIST_END, str(error)):
            at, older = int(number) - 1, _LIST_ENDS[method].replace("@", r"\1")
            call = rf"(?<![\w$.])((?:this\.)?{re.escape(variable)})\.{method}\("
            lines[at : at + 1] = [re.sub(call, rf"\1.{older}", s) for s in lines[at : at + 1]]
        if (rewritten := "\n".join(lines)) == text:
            raise
        builder.compile(name, {name: rewritten.encode()}, flags)


def _warm(builder: Builder) -> Mapping[str, bytes]:
    """The driver's classes, and from JDK 13 on an archive of the compiler's, which starts it."""
    try:
        return _compile_driver(builder, f"-J-XX:ArchiveClassesAtExit={_ARCHIVE}")
    except JudgeError:
        return {}


def _compile_driver(builder: Builder, *flags: str) -> Mapping[str, bytes]:
    name = f"{_DRIVER}.java"
    command = builder.build_command(name, flags)
    run = builder.attempt(command, {name: driver(name)}, ["*.class", _ARCHIVE])
    if run.stop or run.exit_code:
        raise JudgeError(f"the Java driver does not build: {excerpt(run.stderr, 300)}")
    return run.files


def _completed(text: str, code: str, *, bare: bool) -> str:
    """With LeetCode's imports and Pair, and a class around bare methods, on the same lines."""
    package = re.match(_PACKAGE, code)
    start = package.end() if package else 0
    heading = re.compile(r"(?:\s*+import\b[^;]*+;)*+").match(code, start)
    assert heading is not None
    end = heading.end()
    opening, closing = (_WRAPPER, "\n}") if bare else ("", "")
    text = scan.without(text, re.finditer(r"\bimport javafx\.util\.(?:Pair|\*);", code))
    if re.search(r"\bPair\s*+<", code) and not re.search(r"\b(class|record)\s++Pair\b", code):
        opening = _PAIR + opening
    return text[:start] + _IMPORTS + text[start:end] + opening + text[end:].rstrip() + closing


def _without_additions(message: str) -> str:
    lines = message.split("\n")
    for at, line in enumerate(lines[:-1]):
        lines[at] = line.replace(_IMPORTS, "").replace(_PAIR, "").replace(_WRAPPER, "")
        if lines[at + 1].strip() == "^":
            lines[at + 1] = lines[at + 1].removeprefix(" " * (len(line) - len(lines[at])))
    return "\n".join(lines)


def _main_class(code: str) -> str:
    """Of the classes with a `main`: the public one, else Main, else Solution, else the first."""
    opening = r"\bvoid\s++main\s*+\(\s*+"
    mains = list(re.finditer(rf"{opening}(?:final\s++)?[\w.]{{0,10}}String\b", code))
    mains = mains or list(re.finditer(rf"{opening}\)", code))  # enough from Java 25 on
    owners = [_class_at(code, main.start()) for main in mains[:8]]
    if not owners:
        raise CompileError("no class has the method `public static void main(String[] args)`")

    def rank(owner: str) -> tuple[bool, ...]:
        name = owner.rpartition(".")[2]
        public = re.search(rf"\bpublic\s+(?:final\s+)?class\s+{re.escape(name)}\b", code)
        return not public, name != "Main", name != "Solution"

    return min(owners, key=rank) or "submission"  # the class of a file that declares none


def _class_at(code: str, position: int) -> str:
    name = "$".join(filter(None, scan.types_around(code, position)))
    return name and _qualified(code, name)


def _qualified(code: str, name: str) -> str:
    package = re.match(_PACKAGE, code)
    return f"{''.join(package[1].split())}.{name}" if package else name


def _array(type: Type) -> str:
    return _PRIMITIVES.get(type.leaf, type.leaf) + "[]" * type.depth


def _list(type: Type) -> str:
    if not type.depth:
        return _array(type)
    box = _BOXES.get(type.leaf) or _array(Type(type.leaf)).capitalize()
    return "List<" * type.depth + box + ">" * type.depth


DIALECT = Java()
