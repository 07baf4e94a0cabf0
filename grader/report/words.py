"""The words around a result, in the student's language. The English text is its own key."""

from dataclasses import dataclass

from grader.report.chinese import CHINESE
from grader.result import Feedback, Result, Verdict
from grader.result.feedback import Wording


@dataclass(frozen=True)
class Words:
    locale: str = "en"

    def __call__(self, text: str, **values: object) -> str:
        if self.locale == "zh":
            text = CHINESE.get(text, text)
        return text.format(**values) if values else text

    def wording(self, feedback: Feedback) -> Wording:
        """In this language where there is a translation, and otherwise in English."""
        local = (feedback.zh if self.locale == "zh" else None) or Wording()
        return Wording(
            local.explanation or feedback.explanation,
            local.mistake or feedback.mistake,
            local.hint or feedback.hint,
        )

    def other_wording(self, feedback: Feedback) -> Wording | None:
        """In the other of the two languages, where the feedback has both."""
        if feedback.zh is None or feedback.zh == Wording():
            return None
        return Words("en").wording(feedback) if self.locale == "zh" else feedback.zh

    def example_title(self, feedback: Feedback, *, searched: bool) -> str:
        """No smaller input is looked for in a trial run, or for a program that is only slow."""
        if searched and not feedback.growth:
            return self("Smallest failing input")
        return self("A failing input")

    def summary(self, result: Result) -> str:
        """The result's message and the case that it is about; empty where it adds nothing."""
        if result.verdict is Verdict.CE or result.message == result.verdict.words:
            return ""
        if failure := result.first_failure:
            return self("Case {name}: {message}", name=failure.name, message=result.message)
        return result.message
