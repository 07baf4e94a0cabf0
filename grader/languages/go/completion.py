"""What a Go function has on LeetCode without writing it: imports, node types and a recent Go."""

import re
from collections.abc import Collection, Sequence

from grader.languages.dialect import Code, bundled_file
from grader.languages.go.project import without_main
from grader.languages.links import names_in
from grader.languages.paths import base_name
from grader.syntax import blanked
from grader.values.types import Kind

MAIN_FILE = "grader_main.go"
NODE_TYPES = {
    Kind.TREE: "type TreeNode struct { Val int; Left, Right *TreeNode }",
    Kind.LINKED: "type ListNode struct { Val int; Next *ListNode }",
}
# How a Go older than 1.22 refuses `for i := range n`. The groups are the file and the line.
RANGE_OVER_INTEGER = (
    r"([^/\n]{1,255}\.go):(\d+):\d+: cannot range over .*(?:type u?int\d*\)|untyped int)"
)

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


def supplied_files(
    package: Sequence[Code], version: str, main: str
) -> tuple[str, dict[str, bytes]]:
    """The file with `main`, and the packages that go in GOPATH."""
    supplied: dict[str, str] = {str(kind): source for kind, source in NODE_TYPES.items()}
    files = {"go/src/grader.test/grader/driver.go": bundled_file("go/driver.go")}
    if re.search(r"go1\.(18|19|20)\b", version):  # these have generics, but little that uses them
        supplied |= _BUILT_IN_SINCE_1_21
        files["go/src/grader.test/grader/builtin.go"] = bundled_file("go/older/builtin.go")
        files |= {f"go/src/{p}/{p}.go": bundled_file(f"go/older/{p}.go") for p in _SINCE_1_21}
    lacking = names_in(package, "use") - names_in(package, "global")
    sources = [main, _TIMES, *(source for name, source in supplied.items() if name in lacking)]
    return "\n".join(sources), files


def completed(code: Code, package: Sequence[Code], counting: Collection[tuple[str, str]]) -> str:
    """The source in package main, with its imports and without its `main`, on the same lines.

    `counting` has the files and lines where a `range` is over an integer.
    """
    outline, name = code.outline, base_name(package[0].name_of(code))
    own = {name.strip('"`') for name in outline.names("import")}
    lacking = outline.names("qualifier") - names_in(package, "global") - set(map(_name, own))
    added = [path for path in _PACKAGES if _name(path) in lacking]
    uses = "".join(f";var _ = {_name(p)}.{_PACKAGES[p]}" for p in _PACKAGES if p in (*own, *added))
    number = next(at for at, each in enumerate(package) if each is code)
    data = bytearray(without_main(blanked(code.text, outline["package"]), code, number).encode())
    for start, end, _ in reversed(outline["range"] if counting else ()):
        if (name, str(data.count(b"\n", 0, start) + 1)) in counting:
            data[start:end] = b"graderTimes(int(%b))" % bytes(data[start:end])
    if outline["imports"]:  # nothing may be declared before the last import
        end = outline["imports"][-1].end
        data[end:end], uses = uses.encode(), ""
    heading = "package main" + "".join(f';import "{path}"' for path in added) + uses
    return f"{heading}\n//line {name}:1:1\n{data.decode()}"


def _name(path: str) -> str:
    return path.rpartition("/")[2]
