from grader.languages import scan
from grader.languages.dialects.c import NO_MAIN_HINT
from grader.languages.dialects.plain import Dialect


class Rust(Dialect):
    comment = "//"
    noise = "|".join(
        [scan.LINE_COMMENT, scan.BLOCK_COMMENT, r'"(?:[^"\\]|\\[\s\S])*+"?', r"'\\?[^\n]'"]
    )
    definition = r"\bfn\s++(\w++)\s*+\("
    hints = NO_MAIN_HINT
    exception = r"thread '[^'\n]*' (?:\(\d+\) )?(panic)ked at"
    known_exceptions = "panic"
    foreign_frame = r"^note: run with `RUST_BACKTRACE.*\n"


DIALECT = Rust()
