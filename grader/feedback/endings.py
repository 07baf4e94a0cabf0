"""Explaining a run that crashed or went over a limit, which needs no knowledge of the exercise."""

import re

from grader.feedback.author import Note
from grader.judge import Outcome
from grader.result import Verdict

OVER_A_LIMIT = (Verdict.TLE, Verdict.MLE, Verdict.OLE)

_RECURSION = re.compile(r"RecursionError|StackOverflow|call stack size|stack overflow", re.I)

# By what the language says of the crash. The first that matches is taken.
_CRASHES = (
    (
        _RECURSION,
        "Its recursion goes deeper and deeper: some calls never reach a base case.",
        "递归越来越深：有些调用永远到不了终止条件。",
    ),
    (
        re.compile(r"EOFError|NoSuchElement|StopIteration|not enough values"),
        "It tries to read more than the input holds.",
        "它想读入的内容比输入里实际有的多。",
    ),
    (
        re.compile(r"IndexError|OutOfBounds|out.of.(range|bounds)|properties of undefined", re.I),
        "It uses an index that lies outside a list, array or string.",
        "它用了超出列表、数组或字符串范围的下标。",
    ),
    (
        re.compile(r"invalid literal|too many values|NumberFormat|InputMismatch|ParseIntError"),
        "It seems to read the input in another form than the one it has.",
        "它读入数据的方式似乎与输入的格式不符。",
    ),
    (
        re.compile(r"SIGSEGV|SIGBUS"),
        "Look for an index outside an array, or a recursion that never reaches its base case.",
        "请检查数组下标是否越界，以及递归能否到达终止条件。",
    ),
)

_ENDLESS = {
    Verdict.TLE: Note(
        "The program does not end even on this tiny input, so pruning will not help: "
        "a loop or a recursion is endless. What should change in each round, and does not?",
        "输入这么小，程序也不结束，所以问题不在剪枝：有循环或递归永不停止。每一轮本该改变却没有改变的是什么？",
    ),
    Verdict.MLE: Note(
        "The program runs out of memory even on this tiny input: a loop or a recursion is "
        "endless and keeps taking more, or a table is far too large.",
        "输入这么小，程序也耗尽了内存：有循环或递归永不停止并不断占用内存，或者数组开得太大。",
    ),
    Verdict.OLE: Note(
        "The program never stops printing, even on this tiny input: "
        "a loop or a recursion is endless. When should it end?",
        "输入这么小，程序也不停地输出：有循环或递归永不停止。它应该在什么时候结束？",
    ),
}

_TOO_COSTLY = {
    Verdict.TLE: ("takes too long", "超时"),
    Verdict.MLE: ("needs too much memory", "内存超限"),
    Verdict.OLE: ("prints too much", "输出超限"),
}


def ran_away(outcome: Outcome) -> bool:
    return outcome.verdict in OVER_A_LIMIT or bool(_RECURSION.search(outcome.message))


def crash_note(outcome: Outcome) -> Note:
    said = f"{outcome.message}\n{outcome.execution.stderr}"
    en, zh = next(((en, zh) for sign, en, zh in _CRASHES if sign.search(said)), ("", ""))
    return Note(
        f"The program crashes on this input ({outcome.message.rstrip('.')}). {en}".strip(),
        f"程序在这个输入上崩溃了（{outcome.message}）。{zh}",
    )


def endless_note(outcome: Outcome) -> Note:
    return _ENDLESS[outcome.verdict]


def costly_note(verdict: Verdict, *, right_when_small: bool, outgrows: bool) -> Note:
    en, zh = _TOO_COSTLY[verdict]
    if not right_when_small:
        return Note(f"The program {en} on this input.", f"程序在这个输入上{zh}。")
    en = f"The program is right on every small input that was tried, but {en} on a larger one. "
    zh = f"程序在试过的小输入上都正确，但在较大的输入上{zh}。"
    if outgrows:
        return Note(
            en + "It is not stuck: its work grows much faster with the size than it needs to.",
            zh + "它并没有陷入死循环，只是工作量随规模增长得远比必要的快。",
        )
    return Note(
        en + "Look for work that is done more than once, or a loop that only some inputs end.",
        zh + "请检查是否有重复的计算，或者只在某些输入上才会结束的循环。",
    )
