"""What a hint asks for each kind of change. It names a line, and never what should stand there."""

from collections.abc import Sequence
from enum import StrEnum

from grader.locale import joined, msg


class Change(StrEnum):
    """For a missing statement, the line is the one that it would follow."""

    BOUNDARY = "boundary"  # < for <=
    COMPARISON = "comparison"
    CONDITION = "condition"
    OPERATOR = "operator"
    RANGE = "range"  # where a loop starts or stops
    INDEX = "index"
    CONSTANT = "constant"
    START = "start"  # a variable's first value
    VARIABLE = "variable"
    CALL = "call"  # another function, or other arguments
    EXPRESSION = "expression"
    RESULT = "result"  # what is returned
    TYPE = "type"  # too narrow, or not converted
    COPY = "copy"
    FORMAT = "format"
    INPUT = "input"
    STRAY_PRINT = "stray print"
    PRINT_FOR_RETURN = "print for return"
    DROPPED = "dropped result"
    PLACE = "place"  # its indentation, its braces or its order
    JUMP = "jump"  # a break, continue or return that ends things too soon or too late
    EXTRA = "extra statement"
    MISSING_RETURN = "missing return"
    MISSING_GUARD = "missing guard"
    MISSING_UNDO = "undo"
    MISSING_STEP = "missing step"


def hint_for(changes: Sequence[tuple[int, Change]]) -> str:
    """One question for each line."""
    asked = sorted(dict(reversed(changes)).items())
    return joined(" ", (_questions(line)[change] for line, change in asked))


def _questions(line: int) -> dict[Change, str]:
    return {
        Change.BOUNDARY: msg(
            "Look at the comparison on line {line}: what should happen when the two are equal?",
            line=line,
        ),
        Change.COMPARISON: msg(
            "Look at the comparison on line {line}: for which values should it be true?", line=line
        ),
        Change.CONDITION: msg(
            "Look at the condition on line {line}: is it true exactly when it should be?", line=line
        ),
        Change.OPERATOR: msg(
            "Work out line {line} by hand: does each operator do what you mean?", line=line
        ),
        Change.RANGE: msg(
            "Look at the loop on line {line}: which values should it go through?",
            line=line,
        ),
        Change.INDEX: msg(
            "Look at the positions that line {line} uses: are they the ones that you mean?",
            line=line,
        ),
        Change.CONSTANT: msg("Look at the fixed value on line {line}: why that one?", line=line),
        Change.START: msg(
            "Look at the value that line {line} starts with: does it suit every input?", line=line
        ),
        Change.VARIABLE: msg(
            "Look at the names on line {line}: does each hold what you need there?", line=line
        ),
        Change.CALL: msg(
            "Look at the call on line {line}: what is it given, and what does it do with that?",
            line=line,
        ),
        Change.EXPRESSION: msg(
            "Work out line {line} by hand: which value does it give, and which do you need?",
            line=line,
        ),
        Change.RESULT: msg(
            "Look at what line {line} returns: is that the answer whenever this line is reached?",
            line=line,
        ),
        Change.TYPE: msg(
            "Look at the types on line {line}: do they suit every value that can occur?", line=line
        ),
        Change.COPY: msg(
            "Look at line {line}: if the value that it uses is changed, who else sees that?",
            line=line,
        ),
        Change.FORMAT: msg(
            "Compare what line {line} prints with the expected output, character by character: "
            "where do they differ?",
            line=line,
        ),
        Change.INPUT: msg(
            "Look at how line {line} reads the input: is that the form that the input has?",
            line=line,
        ),
        Change.STRAY_PRINT: msg(
            "Look at what line {line} prints: does the expected output have it?", line=line
        ),
        Change.PRINT_FOR_RETURN: msg(
            "Look at line {line}: how does the caller get this value?", line=line
        ),
        Change.DROPPED: msg("Line {line} works out a value: where does that value go?", line=line),
        Change.PLACE: msg(
            "Look at where line {line} stands: when, and how often, should it run?", line=line
        ),
        Change.JUMP: msg(
            "Look at line {line}: where should the program go on from there?", line=line
        ),
        Change.EXTRA: msg(
            "Look at line {line}: what does it do, and should that happen?", line=line
        ),
        Change.MISSING_RETURN: msg(
            "Follow the function past line {line}: what does its caller get then?", line=line
        ),
        Change.MISSING_GUARD: msg(
            "Look at what comes after line {line}: is there a case that it does not handle?",
            line=line,
        ),
        Change.MISSING_UNDO: msg(
            "After line {line}, the search goes on to another choice: "
            "is everything as it was before this one?",
            line=line,
        ),
        Change.MISSING_STEP: msg(
            "A step is missing after line {line}: what must happen next?", line=line
        ),
    }
