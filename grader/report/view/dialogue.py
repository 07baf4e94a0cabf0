"""A sample of an interactive problem: who said what, in order."""

from grader.locale import msg
from grader.report.view.blocks import Pane
from grader.report.view.difference import Line, as_lines, shorten
from grader.result.dialogue import Dialogue, Speaker

_SPEAKERS = {Speaker.SUBMISSION: msg("you"), Speaker.INTERACTOR: msg("interactor")}
_MOST_INPUT_LINES = 8


def dialogue_panes(stdin: str, dialogue: Dialogue) -> tuple[Pane, ...]:
    lines = [Line(turn.text, speaker=_SPEAKERS[turn.speaker]) for turn in dialogue.turns]
    if dialogue.left_out:
        lines.insert(dialogue.left_out_after, Line(skipped=dialogue.left_out))
    talk = Pane(msg("Dialogue"), tuple(lines), wide=True, empty=msg("(neither side said anything)"))
    given = tuple(shorten(as_lines(stdin), _MOST_INPUT_LINES))
    return (
        (Pane(msg("What only the interactor reads"), given, wide=True), talk) if given else (talk,)
    )
