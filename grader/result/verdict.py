from enum import StrEnum

from grader.locale import msg


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Verdict.AC: msg("Accepted"),
    Verdict.WA: msg("Wrong answer"),
    Verdict.TLE: msg("Time limit exceeded"),
    Verdict.MLE: msg("Memory limit exceeded"),
    Verdict.OLE: msg("Output limit exceeded"),
    Verdict.RE: msg("Run-time error"),
    Verdict.CE: msg("Compile error"),
    Verdict.JE: msg("Judge error"),
}
