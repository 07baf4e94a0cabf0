"""What a probe looks like in each language."""

import re

from grader.languages.c.native import COMMENT
from grader.syntax.tree import Node
from grader.tracing.probed.probes import Probes, Scope


class JavaScript(Probes):
    runtime, owner, getter = "grader_trace.cjs", "graderCalls", "() => "
    opening = "try {"
    closing = "} catch (e) { graderCalls.raised(e); throw e; } finally { graderCalls.leave(); }"

    def probe(self, test: str, site: int, flag: str, scope: Scope) -> str:
        values = "".join(f", {self.getter}{name}" for name in scope)
        return f"if ({self.owner}.{test}({site}{flag})) {self.owner}.write({site}{values}); "

    def result_type(self, function: Node, name: str) -> str:
        return "let"


class Java(JavaScript):
    runtime, owner, getter = "grader/GraderCalls.java", "grader.GraderCalls", "(Object) "
    closing = (
        f"}} catch (Throwable gtrace_e) {{ {owner}.raised(gtrace_e); throw gtrace_e; }} "
        f"finally {{ {owner}.leave(); }}"
    )

    def result_type(self, function: Node, name: str) -> str:
        if function.type == "lambda_expression":
            return "var" * bool(re.search(r"\breturn\s*[^\s;]|[^}]\Z", self.text(function)))
        type = " ".join(self.text(function.child("type")).split())
        return "" if type == "void" else type + self.text(function.child("dimensions"))

    def probed(self) -> str:
        """A thread is started for its larger stack. In its starter's place, it makes one tree."""
        text = super().probed()
        return text.replace(".start();", ".run();") if "new Thread" in text else text


class C(Probes):
    runtime = "grader_trace.h"
    opening, closing = "char gtrace_frame __attribute__((cleanup(gtrace_leave)));", ""
    _result: Node | None = None

    def probe(self, test: str, site: int, flag: str, scope: Scope) -> str:
        known = ""
        for name in scope if test == "enter" else ():  # as the driver passes an array
            know = "gtrace_know({0}, {1} * sizeof *{0}, gtrace_t.depth + 1); ".format
            if f"{name}Size" in scope and self._levels(name, scope[name]):
                known += know(name, f"{name}Size")
                if f"{name}ColSize" in scope:
                    row = know(f"{name}[gtrace_i]", f"{name}ColSize[gtrace_i]")
                    known += f"for (long gtrace_i = 0; gtrace_i < {name}Size; gtrace_i++) {row}"
        values = "".join(f"gtrace_next(); {self.show(*each)} " for each in scope.items())
        return f"{known}if (gtrace_{test}({site}{flag})) {{ {values}gtrace_end(); }} "

    def stands_alone(self, statement: Node, is_listed: bool) -> bool:
        """A macro such as `rep(i, n)` reads as a statement without an end, and its body as one."""
        if is_listed:
            return not self.data[: statement.start].rstrip().endswith(b")")
        return self.text(statement).endswith((";", "}"))

    def _levels(self, name: str, declaration: Node | None) -> int:
        """How often the variable can be indexed."""
        parts = declaration.parts if declaration else []
        own = [n for n in parts if name in self.bound(n) or declaration is self._result]
        levels, node = 0, next((n for n in own if n.field == "declarator"), None)
        while node and node.type != "function_declarator":
            levels += node.type in ("pointer_declarator", "array_declarator")
            node = node.child("declarator")
        return levels

    def show(self, name: str, declaration: Node | None) -> str:
        declaration = declaration or self._result
        type = self.text(declaration and declaration.child("type"))
        levels = self._levels(name, declaration)
        has_val = b"val" in self.data or not re.search(rb"Node\s*[{;]", self.data)
        if levels == 1 and has_val and re.search(r"\b(Tree|List)Node$", type):
            return f"GTRACE_NODE({name}, {self.show(f'{name}->val', self.root)})"
        levels *= bool(re.search(r"\b(char|short|u?int\w*|long|float|double|bool|size_t)$", type))
        types = "".join(f"GTRACE_TYPE({name}{'[0]' * level}), " for level in range(levels + 1))
        return f"gtrace_show((char *)&{name}, (long[]){{{types}0, 0}});"

    def is_set(self, name: str, declaration: Node) -> bool:
        """An array is shown at once, so that pointers into it are known."""
        text = self.text(declaration)
        return "register" not in text and (f"{name}[" in text or super().is_set(name, declaration))

    def result_type(self, function: Node, name: str) -> str:
        self._result = function
        head = re.sub(COMMENT, " ", self.head(function))
        if function.type == "lambda_expression" or re.search(r"\)[\w\s]*->", head):
            type = "".join(re.findall(r"(?s)\)[\w\s]*->(.*)", head)) or "auto"
        else:
            type = re.split(rf"(?:\w+(?:<[^<>]*>)?::)*{re.escape(name)}\s*\(", head)[0]
        type = " ".join(
            re.sub(r"\b(static|extern|inline|virtual|friend|explicit)\b", "", type).split()
        )
        has_none = type == "auto" and not re.search(r"return\s*(?!void)[^\s;]", self.text(function))
        return "" if type == "void" or has_none or "unique_ptr" in type else type

    def probed(self) -> str:
        for node in self.root.walk():
            is_call = node.field == "function" and node.type == "identifier"
            if is_call and self.text(node) in ("malloc", "calloc", "realloc", "free"):
                self.edits.append((node.start, node.end, f"gtrace_{self.text(node)}"))
        # After the headers that may be precompiled, and before any macro.
        at = next((n.start for n in self.root.parts if not re.match("#.*<", self.text(n))), 0)
        line = self.data.count(b"\n", 0, at) + 1
        self.edits.append((at, at, f'\n#include "{self.runtime}"\n#line {line}\n'))
        return super().probed()


class Cpp(C):
    opening, closing = f"{C.opening} try {{", "} catch (...) { gtrace_raised(); throw; }"

    def show(self, name: str, declaration: Node | None) -> str:
        if re.search(rf"\b{name}\s*\[[^]]*[a-z]", self.text(declaration)):  # its size may vary
            return f"gtrace_know({name}, sizeof {name}, gtrace_t.depth); gtrace_value(&{name}[0]);"
        return f"gtrace_value({name});"

    def is_set(self, name: str, declaration: Node) -> bool:
        is_object = re.search(r"<|string", self.text(declaration.child("type")))
        return bool(is_object) or super().is_set(name, declaration)


DIALECTS: dict[str, type[C | JavaScript]] = {
    "c": C,
    "cpp": Cpp,
    "java": Java,
    "javascript": JavaScript,
}
