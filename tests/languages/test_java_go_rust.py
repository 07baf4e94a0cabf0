"""Functions in Java, Go and Rust. Builds are costly, so each one serves many functions."""

import re
from dataclasses import replace

import pytest

from grader.languages import CompileError, load_languages, open_program
from grader.languages.dialect import dialect_of, why_not_offered
from grader.result import Style
from grader.sandbox import Limits, choose_isolation
from grader.source import Source, Submission
from grader.values.notation import read_value
from grader.values.signature import Call, Signature, declare
from tests.support.programs import installed, judge

LANGUAGES = ["java", "go", "rust"]
VALUES = {
    "int": [-(2**31), 2**31 - 1],
    "long": [-(2**63), 2**63 - 1],
    "bigint": [-(10**30)],
    "float": [0.1, -1e300, 2.0, float("-inf")],
    "bool": [True, False],
    "char": [" ", '"', "\n"],
    "str": ["", ' a\n"\\\r\t', "é中😀"],
    "list[list[int]]": [[], [[]], [[1, -2], [], [3]]],
    "list[list[char]]": [[["a", " "], []]],
    "list[str]": [["", "a b"]],
    "set[int]": [set(), {3, 1}],
    "set[tuple[int, int]]": [{(1, 2), (2, 1)}],
    "tuple[int, str]": [(1, "a")],
    "list[tuple[str, float, bool]]": [[("a", 0.5, True)]],
    "tuple[long, ...]": [(), (2**40,)],
    "dict[str, list[int]]": [{}, {"a": [1], "": []}],
    "dict[tuple[int, int], char]": [{(1, 2): "x"}],
    "int | None": [None, 0],
    "None | list[str]": [None, [], ["a"]],
    "list[int | str]": [[1, "1"]],
    "TreeNode": [[], [1, None, 2, 3], [5, 4, 8, 11, None, 13, 4, 7, 2, None, None, None, 1]],
    "ListNode": [[], [1, 2], list(range(100_000))],
    "list[ListNode]": [[[1], [], [2, 3]]],
}


def driver_of(name, signature):
    return dialect_of(load_languages().named(name)).function(signature)


def build(name, signature, text):
    language = installed(load_languages().named(name))
    submission = Submission(Source(f"mine{language.extensions[0]}", text.encode()))
    return open_program(
        submission, language, choose_isolation(), signature=signature, style=Style.FUNCTION
    )


def run(program, calls):
    """The answer in notation, or else what went wrong."""
    execution = program.run(calls.encode(), Limits(cpu_seconds=10, output_mib=1))
    wrong = execution.run.stop or execution.error or execution.bad_return
    return str(wrong or execution.output.decode().strip())


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_type_comes_back_unchanged(name):
    functions = {
        text: replace(declare(f"echo{at}", {"x": text}, "None"), changes="x")
        for at, text in enumerate(VALUES)
    }
    functions = {
        text: function
        for text, function in functions.items()
        if not driver_of(name, Signature((function,))).refused_type()
    }
    refused = {"bigint", "list[int | str]"} if name == "rust" else set()
    assert VALUES.keys() - functions.keys() == refused
    signature = Signature((declare("Echo", {}, "None"), *functions.values()), is_class=True)
    calls = [Call(each.name, [value]) for text, each in functions.items() for value in VALUES[text]]
    with build(name, signature, driver_of(name, signature).starter(None)) as program:
        execution = program.run(signature.write([Call("Echo", []), *calls]), Limits(5))
    assert (execution.stderr, execution.bad_return) == ("", None)
    assert read_value(execution.output.decode()) == [None, *(call.args[0] for call in calls)]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", LANGUAGES)
def test_the_starter_of_a_class_returns_every_type(name):
    methods = [declare(f"get{at}", {"type": text}, text) for at, text in enumerate(VALUES)]
    methods = [each for each in methods if not driver_of(name, Signature((each,))).refused_type()]
    signature = Signature((declare("Box2", {"new": "int"}, "None"), *methods), is_class=True)
    with build(name, signature, driver_of(name, signature).starter(None)) as program:
        assert run(program, "Box2(1)\nget0(5)\nget7([[1]])") == "[null, 0, []]"


HABITS = Signature(
    (
        replace(declare("sortColors", {"nums": "list[int]"}, "None"), changes="nums"),
        replace(declare("smallest", {"nums": "list[int]"}, "int"), keeps=("nums",)),
        declare("isValidBST", {"s": "str", "a": "int", "b": "int"}, "tuple[int, str]"),
        declare("twins", {"depth": "int"}, "TreeNode"),
        declare("tie", {"root": "TreeNode"}, "TreeNode"),
        declare("push", {"head": "ListNode"}, "ListNode"),
        declare("crash", {"nums": "list[int]"}, "int"),
        declare("absent", {"n": "int"}, "int"),
    )
)
SOURCES = {
    "java": """\
class Solution {
    public int crash(int[] nums) {
        return nums[5];
    }
    class ListNode { long data; ListNode next; ListNode(int d, ListNode n) { data = d; next = n; }}
    void sortColors(List<Integer> nums) { System.out.println("[9]"); Collections.sort(nums); }
    static long smallest(Long[] nums) { Arrays.sort(nums); return nums[0]; }
    Pair<Integer, String> isValidBST(char[] s, BigInteger a, Integer b) {
        return new Pair<>(Math.max(a.intValue(), b), new String(s));
    }
    TreeNode twins(int depth) {
        TreeNode below = depth > 1 ? twins(depth - 1) : null;
        return new TreeNode(depth, below, below);
    }
    TreeNode tie(TreeNode root) { return root.left = root.right = root; }
    ListNode push(ListNode head) { return new ListNode(0, head); }
    public static void main(String[] args) { System.out.println("demo"); }
}
""",
    "go": """\
import "os"
func crash(nums []int) int {
    return nums[5]
}
type ListNode struct { next *ListNode; data int64 }
var early, _ = fmt.Println("[8]")
func sortColors(nums []int) { fmt.Println("[9]"); slices.Sort(nums) }
func smallest(nums []int64) int64 {
    sort.Slice(nums, func(i, j int) bool { return nums[i] < nums[j] })
    return nums[0]
}
func isValidBST(s []byte, a, b int) (int, string) {
    list := struct{ n int }{}
    for range max(a, b) { list.n++ }
    return list.n, string(s)
}
func twins(depth int) *TreeNode {
    if depth == 0 { return nil }
    below := twins(depth - 1)
    return &TreeNode{depth, below, below}
}
func tie(root *TreeNode) *TreeNode { root.Left, root.Right = root, root; return root }
func push(head *ListNode) *ListNode { return &ListNode{head, 0} }
func main() { fmt.Println("demo") }
""",
    "rust": """\
#![allow(unused)]
fn crash(nums: &Vec<i32>) -> i32 {
    nums[5]
}
use std::{collections::*, io::Write, rc::Rc};
struct ListNode { next: Option<Box<ListNode>>, data: i64 }
type Tree = Option<Rc<RefCell<TreeNode>>>;
impl Solution {
    pub fn sort_colors(nums: &mut [usize]) { print!("[9]"); nums.sort() }
    fn smallest(&self, nums: &mut Vec<i64>) -> i64 { nums.sort(); nums[0] }
    fn is_valid_bst(s: &str, a: u32, b: u32) -> (u32, &str) { (a.max(b), s) }
    fn twins(val: i32) -> Tree {
        let below = if val > 1 { Self::twins(val - 1) } else { None };
        Some(Rc::new(RefCell::new(TreeNode { val, left: below.clone(), right: below })))
    }
    fn tie(root: Tree) -> Tree { root.as_ref()?.borrow_mut().left = root.clone(); root }
    fn push(next: Option<Box<ListNode>>) -> Box<ListNode> { Box::new(ListNode { next, data: 0 }) }
}
fn main() { println!("demo") }
""",
}


@pytest.mark.parametrize("name", LANGUAGES)
def test_functions_as_students_write_them(name):
    with build(name, HABITS, SOURCES[name]) as program:
        assert run(program, "sortColors([2, 0, 1])") == "[0, 1, 2]"
        assert "[9]" in program.run(b"sortColors([])", Limits(5)).stderr
        assert run(program, "smallest([1, 2])") == "1"
        assert "changed its argument nums" in run(program, "smallest([2, 1])")
        assert run(program, "isValidBST('a b', 2, 3)") == '(3, "a b")'
        assert run(program, "twins(2)") == "[2, 1, 1]"
        assert "too large" in run(program, "twins(60)")
        assert "cycle" in run(program, "tie([1])")
        assert run(program, "push([1, 2])") == "[0, 1, 2]"
        assert "does not define absent" in run(program, "absent(1)")
        crashed = program.run(b"crash([1])", Limits(5))
        assert crashed.error.endswith("at line 3")
        assert "grader" not in crashed.stderr.lower()


COUNTER = Signature(
    (
        declare("Counter", {"start": "int"}, "None"),
        declare("addAll", {"steps": "list[int]"}, "None"),
        declare("get", {}, "int"),
    ),
    is_class=True,
)
CLASSES = {
    "java": """package a.b;
public class Outer { class Counter {
    int n;
    Counter(int start) { n = start; }
    void addAll(Deque<Integer> steps) { for (int step : steps) n += step; }
    int get() { return n; }
} }""",
    "go": """package counter
type Counter struct{ n int }
func Constructor(start int) Counter { return Counter{start} }
func (this *Counter) AddAll(steps []int) { for _, step := range steps { this.n += step } }
func (c Counter) Get() int { return c.n }""",
    "rust": """struct Counter { n: i32 }
impl Counter {
    fn new(n: i32) -> Self { Counter { n } }
    fn add_all(&mut self, steps: Vec<i32>) { self.n += steps.iter().sum::<i32>() }
    fn get(&self) -> i32 { self.n }
}
/** Your Counter object will be instantiated and called as such. */""",
}


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_class_keeps_its_state(name):
    with build(name, COUNTER, CLASSES[name]) as program:
        assert run(program, "Counter(1)\nget()\naddAll([2, 3])\nget()") == "[null, 1, null, 6]"


@pytest.mark.exhaustive(unless=lambda p: p["text"].startswith("func"))
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("java", "int f(int[][] xs) { return 1; }", "should be `public int f(int[] xs)`"),
        ("java", "int f(Set<Integer> xs) { return 1; }", "should be `public int f(int[] xs)`"),
        ("java", "int f(List<String> xs) { return 1; }", "should be `public int f(int[] xs)`"),
        ("go", "func f(xs []string) int { return 1 }", "should be `func f(xs []int) int`"),
        ("go", "\nfunc f(xs []int) int { sort.Ints(xs); return y }", "mine.go:2:46: undefined: y"),
        ("rust", "fn f(xs: String) -> i32 { 1 }", "should be `pub fn f(xs: Vec<i32>) -> i32`"),
        ("rust", "\nfn f(xs: String) -> i32 { y }", "mine.rs:2:27"),
        ("rust", "impl Solution {\n fn f(xs: Vec<i32>) -> i32 { 1 }", "unclosed delimiter"),
    ],
)
def test_a_compile_error_is_about_the_students_code(name, text, words):
    with pytest.raises(CompileError, match=re.escape(words)) as caught:
        build(name, Signature((declare("f", {"xs": "list[int]"}, "int"),)), text)
    assert "grader" not in str(caught.value).lower()


@pytest.mark.exhaustive(unless=lambda p: p["name"] == "a.go")
@pytest.mark.parametrize(
    ("name", "text", "style"),
    [
        (
            "a.go",
            'package main\nimport "fmt"\nvar n int\nfunc init() { fmt.Scan(&n) }\n'
            "func doubleIt(n int) int { return n }\nfunc main() { fmt.Println(2 * doubleIt(n)) }",
            "program",
        ),
        (
            "a.rs",
            "fn double_it(n: i32) -> i32 { n }\nfn main() { let mut s = String::new();\n"
            "std::io::stdin().read_line(&mut s);\n"
            'println!("{}", 2 * double_it(s.trim().parse().unwrap())) }',
            "program",
        ),
        ("a.rs", 'fn double_it(n: i32) -> i32 { 2 * n }\nfn main() { println!("1") }', "function"),
    ],
)
def test_a_program_with_a_helper_of_the_same_name_stays_a_program(double, name, text, style):
    result = judge(double, name, text)
    assert (result.verdict, result.style) == ("AC", style)


@pytest.mark.parametrize(
    ("name", "type"),
    [
        ("rust", "bigint"),
        ("rust", "int | str"),
        ("rust", "set[float]"),
        ("go", "set[tuple[int, ...]]"),
        ("java", "int | TreeNode"),
    ],
)
def test_a_type_that_the_language_lacks_is_named(name, type):
    signature = Signature((declare("f", {"x": f"list[{type}]"}, "int"),))
    assert f"the type {type}," in why_not_offered(load_languages().named(name), signature)


@pytest.mark.parametrize(
    ("name", "call", "calls"),
    [
        (
            "java",
            """topK(new char[][]{{'a', '\\''}, {}}, Map.of("a", 1L), Map.entry(1, "b"), null)""",
            "Counter obj = new Counter(1)\nobj.addAll(new int[]{2})",
        ),
        (
            "go",
            """topK([][]byte{{'a', '\\''}, {}}, map[string]int64{"a": 1}, """
            """struct{ V0 int; V1 string }{1, "b"}, nil)""",
            "obj := Constructor(1)\nobj.AddAll([]int{2})",
        ),
        (
            "rust",
            """top_k(&mut vec![vec!['a', '\\''], vec![]], HashMap::from([("a".into(), 1)]), """
            """(1, "b".into()), None)""",
            "let mut obj = Counter::new(1)\nobj.add_all(vec![2])",
        ),
    ],
)
def test_a_call_is_spelled_in_the_language(name, call, calls):
    types = {"a": "list[list[char]]", "b": "dict[str, long]", "c": "tuple[int, str]"}
    function = replace(declare("topK", types | {"d": "int | None"}, "None"), changes="a")
    args = [[["a", "'"], []], {"a": 1}, (1, "b"), None]
    assert driver_of(name, Signature((function,))).spell_call([Call("topK", args)]) == call
    assert driver_of(name, COUNTER).spell_call(COUNTER.read(b"Counter(1)\naddAll([2])")) == calls
