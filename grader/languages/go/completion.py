"""What a Go function has on LeetCode without writing it: imports, node types and a recent Go."""

import re
from collections.abc import Collection

from grader.languages.dialect import Code, bundled_file
from grader.syntax import Outline, blanked
from grader.values.types import Kind

MAIN_FILE = "grader_main.go"
NODE_TYPES = {
    Kind.TREE: "type TreeNode struct { Val int; Left, Right *TreeNode }",
    Kind.LINKED: "type ListNode struct { Val int; Next *ListNode }",
}
# How a Go older than 1.22 refuses `for i := range n`. The group is the line.
RANGE_OVER_INTEGER = r"\.go:(\d+):\d+: cannot range over .*(?:type u?int\d*\)|untyped int)"

# Each package with one of its functions. Naming that function keeps the import from being unused.
_PACKAGES = {
    "bufio": "NewReader", "bytes": "Equal", "cmp": "Less[int]", "container/heap": "Init",
    "container/list": "New", "container/ring": "New", "errors": "New", "fmt": "Sprint",
    "io": "Copy", "log": "Print", "maps": "Clone[map[int]int]", "math": "Abs", "math/big": "NewInt",
    "math/bits": "Len", "math/cmplx": "Abs", "math/rand": "Int", "os": "Exit",
    "reflect": "TypeOf", "regexp": "Compile", "slices": "Clone[[]int]", "sort": "Ints",
    "strconv": "Itoa", "strings": "Join", "sync": "NewCond", "time": "Now", "unicode": "IsDigit",
    "unicode/utf8": "Valid", "index/suffixarray": "New", "encoding/json": "Valid",
}  # fmt: skip
_SINCE_1_21 = ("cmp", "maps", "slices")
_BUILT_IN_SINCE_1_21 = {
    "min": "func min[T graderDriver.Ordered](a T, rest ...T) T "
    "{ for _, b := range rest { if b < a { a = b } }; return a }",
    "max": "func max[T graderDriver.Ordered](a T, rest ...T) T "
    "{ for _, b := range rest { if b > a { a = b } }; return a }",
    "clear": "func clear(items interface{}) { graderDriver.Clear(items) }",
}
_TIMES = "func graderTimes(n int) []struct{} { if n < 0 { n = 0 }; return make([]struct{}, n) }"


def supplied_files(outline: Outline, version: str, main: str) -> dict[str, bytes]:
    """The file with `main`, and the packages that go in GOPATH."""
    supplied: dict[str, str] = {str(kind): source for kind, source in NODE_TYPES.items()}
    files = {"go/src/grader/driver.go": bundled_file("go/driver.go")}
    if re.search(r"go1\.(18|19|20)\b", version):  # these have generics, but little that uses them
        supplied |= _BUILT_IN_SINCE_1_21
        files["go/src/grader/builtin.go"] = bundled_file("go/older/builtin.go")
        files |= {f"go/src/{p}/{p}.go": bundled_file(f"go/older/{p}.go") for p in _SINCE_1_21}
    lacking = outline.names("use") - outline.names("global")
    sources = [main, _TIMES, *(source for name, source in supplied.items() if name in lacking)]
    return files | {MAIN_FILE: "\n".join(sources).encode()}


def completed(code: Code, counting: Collection[int]) -> str:
    """The source in package main, with its imports and without its `main`, on the same lines.

    `counting` has the lines where a `range` is over an integer.
    """
    outline = code.outline
    own = {name.strip('"`') for name in outline.names("import")}
    lacking = outline.names("qualifier") - outline.names("global") - set(map(_name, own))
    added = [path for path in _PACKAGES if _name(path) in lacking]
    uses = "".join(f";var _ = {_name(p)}.{_PACKAGES[p]}" for p in _PACKAGES if p in (*own, *added))
    mains = [mark for mark in outline["main"] if mark.name == "main"]
    data = bytearray(blanked(blanked(code.text, outline["package"]), mains, b"m4in").encode())
    for start, end, _ in reversed(outline["range"] if counting else ()):
        if data.count(b"\n", 0, start) + 1 in counting:
            data[start:end] = b"graderTimes(int(%b))" % bytes(data[start:end])
    if outline["imports"]:  # nothing may be declared before the last import
        end = outline["imports"][-1].end
        data[end:end], uses = uses.encode(), ""
    heading = "package main" + "".join(f';import "{path}"' for path in added) + uses
    return f"{heading}\n//line {code.language.source_name}:1:1\n{data.decode()}"


def _name(path: str) -> str:
    return path.rpartition("/")[2]
