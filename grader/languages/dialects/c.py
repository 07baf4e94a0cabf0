from grader.languages import scan
from grader.languages.dialects.plain import Dialect

WINDOWS_HINT = {
    r"<(?:windows|conio)\.h>|\b(?:scanf|gets|strcpy)_s\b|\b_tmain\b": (
        "windows.h, conio.h and functions such as scanf_s exist only on Windows; "
        "use the standard library"
    )
}
NO_MAIN_HINT = {
    r"\A(?![\s\S]*\bmain\b)": (
        "this file has no main function; a function alone is judged only in Python, C++, Java "
        "and JavaScript"
    )
}


class C(Dialect):
    comment = "//"
    noise = "|".join(
        [
            r"//(?:\\\n|[^\n])*+",
            scan.BLOCK_COMMENT,
            r'\bR"(?P<tag>\w{0,16})\([\s\S]*?(?:\)(?P=tag)"|\Z)',
            scan.DOUBLE_QUOTED,
            rf"(?<![0-9A-Fa-f]){scan.SINGLE_QUOTED}",  # not the mark in 1'000
            r"^[ \t]*+#[ \t]*+if[ \t]++0\b[\s\S]*?(?:^[ \t]*+#[ \t]*+(?:endif|else)|\Z)",
        ]
    ).join(["(?m)", ""])
    definition = r"(?<![\w.])(?!(?:if|for|while|switch|catch|return)\b)(\w++)\s*+\("
    body = r"\s*+(?:const\b|noexcept\b|override\b|final\b|\s)*+(?:->[^{};]*+)?\{"
    hints = WINDOWS_HINT | NO_MAIN_HINT


DIALECT = C()
