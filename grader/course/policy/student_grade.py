"""One student's grade: which attempt counts, and its points after weights, lateness, overrides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from grader.course.policy.assignment import Assignment, Override
from grader.course.policy.dates import show_time
from grader.course.policy.decisions import Kind
from grader.course.policy.lateness import Lateness, contenders, lateness
from grader.course.policy.marking import hand_score
from grader.course.policy.work import Attempt, Issue, Outcome, Student
from grader.course.roster.names import id_key
from grader.locale import msg
from grader.result import points
from grader.result.classroom import ExerciseScore, Status, StudentResult, Ungraded


@dataclass(frozen=True)
class ScoredAttempt:
    attempt: Attempt
    late: Lateness
    scores: Mapping[str, ExerciseScore]  # of the exercises that it is considered for
    issues: tuple[Issue, ...]
    at_most: float  # its points if every score that is held back turns out to be full

    @property
    def by_rules(self) -> float:
        """Under an override all attempts tie, and this tells which is the best."""
        return points(sum(map(without_decisions, self.scores.values())))


def without_decisions(score: ExerciseScore) -> float:
    by_hand = score.by_hand.score if score.by_hand else 0
    return points(((score.earned or 0) + (by_hand or 0)) * (1 - score.late_percent / 100))


class StudentGrade:
    def __init__(self, assignment: Assignment, student: Student, each_exercise: bool) -> None:
        self.assignment, self.student = assignment, student
        self.weights = {problem.id: assignment.weight(problem) for problem in assignment.problems}
        self.most = {problem.id: assignment.most(problem) for problem in assignment.problems}
        self.overrides: dict[str | None, Override] = {}
        for id in student.ids if assignment.overrides else ():
            own = assignment.overrides.get(id_key(id), {})
            self.overrides |= {what: own[what] for what in own if what in (None, *self.weights)}
        self.allowances = [
            each
            for id in dict.fromkeys(map(id_key, student.ids if assignment.allowances else ()))
            for each in assignment.allowances.get(id, ())
            if each.exercise in (None, *self.weights)
        ]
        excusals = {e.exercise: e.reason for e in self.allowances if e.kind is Kind.EXCUSAL}
        self.excused = {
            id: why for id in self.weights if (why := excusals.get(id) or excusals.get(None))
        }
        self.max_score = points(sum(n for id, n in self.most.items() if id not in self.excused))
        self.wholly_excused = bool(excusals) and len(self.excused) == len(self.weights)
        self.settled = self.overrides.keys() | self.excused.keys()  # whatever was handed in
        self.notes = list(student.notes)
        self.counting: list[ScoredAttempt] = []
        if each_exercise or assignment.each_exercise:
            for id in self.weights:
                self._choose([each for each in student.attempts if id in _exercises_in(each)], id)
        else:
            self._choose(student.attempts)
        self.issues = [*student.issues, *(issue for each in self.counting for issue in each.issues)]
        self.on_hold = bool(self.issues) and not (None in self.overrides or self.wholly_excused)

    def _choose(self, attempts: Sequence[Attempt], exercise: str | None = None) -> None:
        """Picks the attempt that counts for one exercise, or for all of them."""
        if not attempts:
            return
        ids = [exercise] if exercise else list(self.weights)
        eligible = contenders(self.assignment, self.student, attempts)
        # An attempt that needs attention is picked, and holds the grade, if it might be the best.
        scored = [self.score(attempt, ids) for attempt in reversed(eligible)]
        chosen = max(scored, key=lambda each: (each.at_most, not each.issues, each.by_rules))
        self.counting.append(chosen)

        def labelled(note: str) -> str:
            return msg("{exercise}: {note}", exercise=exercise, note=note) if exercise else note

        if len(attempts) > 1:
            self.notes.append(labelled(self._why_it_counts(chosen.attempt, attempts)))
        self.notes += chosen.attempt.notes
        if chosen.late.note:
            self.notes.append(labelled(chosen.late.note))

    def _why_it_counts(self, chosen: Attempt, attempts: Sequence[Attempt]) -> str:
        number = _number(chosen, attempts)
        why = msg("the last")
        if self.assignment.best_attempt:
            why = msg("the best")
        elif number < len(attempts):
            why = msg("the last in time to earn points")
        when = f" ({show_time(chosen.time, self.assignment.zone)})" if chosen.time else ""
        return msg(
            "Attempt {number} of {count}{when} counts: {why}.",
            number=number,
            count=len(attempts),
            when=when,
            why=why,
        )

    def score(self, attempt: Attempt, ids: Sequence[str]) -> ScoredAttempt:
        outcomes = {each.problem: each for each in attempt.outcomes if each.problem in ids}
        issues = self._open_issues(attempt, outcomes, set(ids) - _exercises_in(attempt))
        late = lateness(self.assignment, self.student, attempt)
        kept = 1 - late.percent / 100
        scores, at_most = {}, 0.0
        for id in ids:
            score, outcome = ExerciseScore(id, 0), outcomes.get(id)
            if outcome:
                share = (outcome.score or 0) / (outcome.max_score or 1)
                score = ExerciseScore(
                    id,
                    points(self.weights[id] * kept * share),
                    earned=None if outcome.score is None else points(self.weights[id] * share),
                    verdict=outcome.verdict,
                    attempt=_number(attempt, self.student.attempts),
                    file_name=outcome.file_name,
                    late_days=late.days,
                    late_percent=points(late.percent),
                )
            if any(issue.problem == id or not (issue.problem or outcome) for issue in issues):
                score = replace(score, score=None)
            scores[id] = score = self._overridden(score)
            at_most += self.weights[id] * kept if score.score is None else score.score
        return ScoredAttempt(attempt, late, scores, issues, points(at_most))

    def _overridden(self, score: ExerciseScore) -> ExerciseScore:
        if score.problem in self.excused:
            return replace(score, score=0, excused=self.excused[score.problem])
        override = self.overrides.get(score.problem)
        return replace(score, score=override.score, override=override.reason) if override else score

    def _open_issues(
        self, attempt: Attempt, outcomes: Mapping[str, Outcome], missing: set[str]
    ) -> tuple[Issue, ...]:
        """An override settles its exercise. A stray file matters only while one is missing."""
        unjudged = (
            Issue(each.path, msg("judge error: {cause}", cause=each.error), each.problem)
            for each in outcomes.values()
            if each.score is None
        )
        complete = missing <= self.settled
        return tuple(
            issue
            for issue in (*attempt.issues, *unjudged)
            if not (issue.problem and issue.problem in self.settled)
            and not (issue.stray and complete)
        )

    def result(self) -> StudentResult:
        student, override = self.student, self.overrides.get(None)
        scores = tuple(map(self._final_score, self.weights))
        submitted = any(_exercises_in(each.attempt) for each in self.counting)
        adjusted = any(each.kind is Kind.ADJUSTMENT for each in self.allowances)
        status = Status.GRADED if submitted or self.overrides or adjusted else Status.NOT_SUBMITTED
        # Of the rounded scores, so that a row of the report adds up.
        total: float | None = points(sum(each.score or 0 for each in scores))
        if self.wholly_excused:
            total, status, override = 0, Status.EXCUSED, None
        elif override:
            total = override.score
        elif self.on_hold:
            total, status = None, Status.ATTENTION
        elif any(each.awaits_marks for each in scores):
            total, status = None, Status.UNMARKED
        adjustment = 0 if total is None or self.wholly_excused else self._adjustment(None, total)
        open_until = None if override else self._open_until()
        no_zero = bool(open_until) or not self.assignment.zero_missing
        return StudentResult(
            id=student.id,
            name=student.name,
            status=status,
            score=None if total is None else points(total + adjustment),
            adjustment=adjustment,
            zero_withheld=self.wholly_excused or (no_zero and status is Status.NOT_SUBMITTED),
            max_score=self.max_score,
            results=tuple(
                outcome.result
                for id in self.weights
                for each in self.counting
                for outcome in each.attempt.outcomes
                if outcome.result and outcome.problem == id and id in each.scores
            ),
            scores=scores,
            notes=(*self.notes, *self._decisions()),
            roster_id=student.roster_id,
            override=override.reason if override else None,
            open_until=open_until,
        )

    def _open_until(self) -> str | None:
        sent = {id for each in self.counting for id in _exercises_in(each.attempt)}
        missing = self.weights.keys() - sent - self.settled
        extension = self.assignment.extension_for(*self.student.ids)
        if missing and extension and datetime.now(UTC) < extension:
            return show_time(extension, self.assignment.zone)
        return None

    def _final_score(self, id: str) -> ExerciseScore:
        found = (each.scores[id] for each in self.counting if id in each.scores)
        score = next(found, None) or self._overridden(ExerciseScore(id, 0))
        if score.excused:
            return score
        if self.student.issues:  # the work may be someone else's
            return replace(score, score=None, earned=None)
        if self.on_hold and score.verdict is None and score.override is None:
            return replace(score, score=None)  # a missing file is no zero until a person has looked
        score = self._with_marks(score)
        if score.score is not None and (adjustment := self._adjustment(id, score.score)):
            return replace(score, score=points(score.score + adjustment), adjustment=adjustment)
        return score

    def _with_marks(self, score: ExerciseScore) -> ExerciseScore:
        """Marks come after the choice of the attempt, which is then the same before and after."""
        rubric = self.assignment.rubrics.get(score.problem)
        if rubric is None or score.attempt is None:
            return score
        outcomes = self.student.attempts[score.attempt - 1].outcomes
        outcome = next(each for each in outcomes if each.problem == score.problem)
        by_hand = hand_score(rubric, outcome, self.student.marks)
        score = replace(score, by_hand=by_hand)
        if score.score is None or score.override is not None:
            return score
        if by_hand.score is not None:
            return replace(score, score=without_decisions(score))
        # Nothing waits for a mark that cannot change the grade.
        matters = rubric.points and score.late_percent < 100 and None not in self.overrides
        return replace(score, score=None, awaits_marks=True) if matters else score

    def _adjustment(self, exercise: str | None, score: float) -> float:
        """A bonus may pass the maximum, but a deduction stops at 0."""
        amounts = (each.points or 0 for each in self.allowances if each.exercise == exercise)
        return points(max(sum(amounts), -score))

    def _decisions(self) -> Iterator[str]:
        for exercise, override in self.overrides.items():
            yield msg(
                "{what} is set to {score} by the instructor: {reason}",
                what=exercise or msg("The total"),
                score=override.score,
                reason=override.reason,
            )
        for each in self.allowances:
            yield msg("{what}: {reason}", what=each.in_words(None), reason=each.reason)
        if self.on_hold:
            yield msg("There is no grade yet: the instructor has to look at this submission.")

    def attention(self) -> list[Ungraded]:
        issues = dict.fromkeys(self.issues if self.on_hold else ())
        return [Ungraded(issue.path, issue.reason, self.student.id) for issue in issues]

    def set_aside(self) -> Iterator[Ungraded]:
        id, still_open = self.student.id, set(self.issues if self.on_hold else ())
        for number, attempt in enumerate(self.student.attempts, 1):
            yield from (replace(item, student=id) for item in attempt.set_aside)
            if any(attempt is each.attempt for each in self.counting):
                settled = (issue for issue in attempt.issues if issue not in still_open)
                yield from (Ungraded(issue.path, issue.reason, id) for issue in settled)
            else:
                reason = msg("is in attempt {number}, and another attempt counts", number=number)
                paths = [each.path for each in attempt.files] + [i.path for i in attempt.issues]
                yield from (Ungraded(path, reason, id) for path in paths)

    def overrides_above_maximum(self) -> list[str | None]:
        """The assignment file cannot refuse these unless it lists the exercises."""
        return [
            exercise
            for exercise, override in self.overrides.items()
            if not self.wholly_excused
            and override.score > (self.most[exercise] if exercise else self.max_score)
        ]

    def dropped_exercises(self) -> list[str]:
        """Those that the student handed in only in attempts that do not count."""
        counted = {id for each in self.counting for id in _exercises_in(each.attempt)}
        tried = {id for attempt in self.student.attempts for id in _exercises_in(attempt)}
        dropped = (tried & self.weights.keys()) - counted - self.settled
        return [] if self.issues else sorted(dropped)


def _exercises_in(attempt: Attempt) -> set[str]:
    return {each.problem for each in attempt.outcomes} | {each.problem for each in attempt.files}


def _number(attempt: Attempt, attempts: Sequence[Attempt]) -> int:
    return next(number for number, each in enumerate(attempts, 1) if each is attempt)
