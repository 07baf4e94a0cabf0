"""From a package's tree of cases to groups whose scores add up."""

import itertools
import math
from collections.abc import Iterator
from typing import Literal, cast

from grader.errors import InputError, suggest
from grader.locale import joined, msg
from grader.problem.icpc.data import Node
from grader.problem.icpc.spec import Aggregation, GroupConfig, PackageSpec
from grader.problem.model import SAMPLES, Group
from grader.problem.scoring import Accepts, Aggregate, Scoring, combine

_LEGACY_KEYS = {"on_reject", "grader_flags", "accept_score", "reject_score", "range"}
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_MODERN_KEYS = {"max_score", "score_aggregation", "require_pass", "scoring"}


def build_groups(root: Node, spec: PackageSpec, *, generated: bool) -> tuple[Group, ...]:
    sample, secret = root.child("sample"), root.child("secret")
    if secret is None and generated:
        why = msg("holds no case; make the cases of generators/ first, as with `bt generate`")
        raise InputError(joined(": ", [root.path / "secret", why]))
    if secret is None:
        raise InputError(
            msg("{path}: holds no case (a .in and a .ans file)", path=root.path / "secret")
        )
    samples = (Group(SAMPLES, 0, sample.cases),) if sample else ()
    if "scoring" not in spec.type:
        return (*samples, _pass_fail(root, secret, has_samples=bool(sample)))
    keys = {key for node in root.walk() for key in node.config.model_fields_set}
    if keys & _LEGACY_KEYS and keys & _MODERN_KEYS:
        old, new = min(keys & _LEGACY_KEYS), min(keys & _MODERN_KEYS)
        raise InputError(
            msg(
                "{path}: mixes the legacy `{old}` with the newer `{new}`; use one",
                path=root.path,
                old=old,
                new=new,
            )
        )
    # The keys decide, not the version: drafts of the new format scored in the legacy way.
    if keys & _LEGACY_KEYS or (spec.is_legacy and not keys & _MODERN_KEYS):
        from_checker = "score" in spec.validation
        return (*samples, *_Legacy(from_checker=from_checker).groups(root, sample, secret))
    return (*samples, *_modern_groups(secret, has_samples=bool(sample)))


def _pass_fail(root: Node, secret: Node, *, has_samples: bool) -> Group:
    for node in root.walk():
        if _accepts(node.config) != "all":
            raise InputError(
                msg(
                    "{path}: always_accept and accept_if_any_accepted are not supported in a "
                    "pass-fail problem",
                    path=node.path,
                )
            )
    ignored = "ignore_sample" in root.config.grader_flags and root.config.on_reject == "continue"
    return Group("secret", 100, secret.cases, (SAMPLES,) if has_samples and not ignored else ())


class _Legacy:
    def __init__(self, *, from_checker: bool) -> None:
        self.checker_score: Literal["free", "none"] = "free" if from_checker else "none"

    def groups(self, root: Node, sample: Node | None, secret: Node) -> Iterator[Group]:
        counted = None if "ignore_sample" in root.config.grader_flags else sample
        if counted and (self._best(counted) or _aggregate(root.config) in ("min", "avg")):
            yield self._group(root, "secret", ())
            return
        must_pass = root.config.on_reject == "break" or (counted and _accepts(root.config) == "all")
        needs_samples = sample and must_pass and _accepts(sample.config) != "always"
        requires = (SAMPLES,) if needs_samples else ()
        for node in self._independent(secret):
            yield self._group(node, node.name, requires, root)

    def _independent(self, node: Node) -> list[Node]:
        """The subgroups, where each earns its points whatever becomes of the others."""
        config = node.config
        children = [part for part in node.parts if isinstance(part, Node)]
        adds_up = _aggregate(config) == "sum" and _accepts(config) != "all"
        if not (adds_up and config.on_reject == "continue" and len(children) == len(node.parts)):
            return [node]
        if not math.isclose(sum(map(self._best, children)), self._best(node)):
            return [node]
        return [leaf for child in children for leaf in self._independent(child)]

    def _group(
        self, node: Node, name: str, requires: tuple[str, ...], root: Node | None = None
    ) -> Group:
        best = min(self._best(node), float((root or node).config.range[1]))
        if math.isinf(best):
            raise _unbounded(node, "range", "testdata.yaml")
        return Group(name, best, node.cases, requires, self._scoring(node, itertools.count()))

    def _best(self, node: Node) -> float:
        config = node.config
        case = math.inf if self.checker_score == "free" else config.accept_score
        scores = [self._best(part) if isinstance(part, Node) else case for part in node.parts]
        return min(combine(_aggregate(config), scores), float(config.range[1]))

    def _scoring(self, node: Node, places: Iterator[int]) -> Scoring:
        config = node.config
        return Scoring(
            tuple(
                self._scoring(p, places) if isinstance(p, Node) else next(places)
                for p in node.parts
            ),
            _aggregate(config),
            _accepts(config),
            config.on_reject == "break",
            config.accept_score,
            config.reject_score,
            self.checker_score,
        )


def _aggregate(config: GroupConfig) -> Aggregate:
    given = [flag for flag in config.grader_flags if flag in ("sum", "avg", "min", "max")]
    return cast(Aggregate, given[-1]) if given else "sum"


def _accepts(config: GroupConfig) -> Accepts:
    """Of several verdict modes, the last counts."""
    modes = [flag for flag in config.grader_flags if flag in _VERDICT_MODES]
    if modes[-1:] == ["always_accept"]:
        return "always"
    return "any" if "accept_if_any_accepted" in config.grader_flags else "all"


def _modern_groups(secret: Node, *, has_samples: bool) -> Iterator[Group]:
    most, aggregation = _scoring(secret, "sum", 100)
    earlier = ["sample"]

    def requires(node: Node) -> tuple[str, ...]:
        names = (*_required(secret, ["sample"]), *_required(node, earlier))
        kept = (name for name in names if has_samples or name != "sample")
        return tuple(dict.fromkeys(SAMPLES if name == "sample" else name for name in kept))

    groups = []
    children = [part for part in secret.parts if isinstance(part, Node) and part.own is not None]
    if children and len(children) < len(secret.parts):
        raise InputError(
            msg("{path}: holds both groups (with a test_group.yaml) and others", path=secret.path)
        )
    if not children or aggregation == "pass-fail":
        scoring = _modern_scoring(secret, most, aggregation, itertools.count())
        yield Group(secret.name, most, secret.cases, requires(secret), scoring)
        return
    places = itertools.count()
    for node in children:
        worth, own = _scoring(node, "pass-fail", None)
        scoring = _modern_scoring(
            node, worth, own, places if aggregation == "min" else itertools.count()
        )
        groups.append(Group(node.name, worth, node.cases, requires(node), scoring))
        earlier.append(node.name)
    if aggregation == "min":
        # Requirements between groups can be dropped: a failed group makes the minimum 0 anyway.
        needs = (SAMPLES,) if any(SAMPLES in group.requires for group in groups) else ()
        scoring = Scoring(tuple(group.scoring for group in groups if group.scoring))
        yield Group(
            secret.name, min(group.points for group in groups), secret.cases, needs, scoring
        )
    elif sum(group.points for group in groups) > most + 1e-9:
        raise InputError(
            msg(
                "{path}: its groups are worth more than its max_score, {most:g}",
                path=secret.path,
                most=most,
            )
        )
    else:
        yield from groups


def _scoring(node: Node, usual: Aggregation, most: float | None) -> tuple[float, Aggregation]:
    own = node.own or GroupConfig()
    worth = next((w for w in (own.max_score, own.scoring.score, most) if w is not None), None)
    if worth is None:
        raise _unbounded(node, "max_score", "test_group.yaml")
    return worth, own.score_aggregation or own.scoring.aggregation or usual


def _required(node: Node, earlier: list[str]) -> tuple[str, ...]:
    names = (*node.own.require_pass, *node.own.scoring.require_pass) if node.own else ()
    for name in names:
        if name not in earlier:
            why = msg(
                "'{name}' is not an earlier group{hint}", name=name, hint=suggest(name, earlier)
            )
            raise InputError(joined(": ", [node.path, "require_pass", why]))
    return names


def _modern_scoring(
    node: Node, most: float, aggregation: Aggregation, places: Iterator[int]
) -> Scoring:
    parts = tuple(itertools.islice(places, len(node.cases)))
    if aggregation == "sum":
        return Scoring(parts, "sum", "always", False, most / len(parts), checker_score="bounded")
    return Scoring(
        parts, case_score=most, checker_score="bounded" if aggregation == "min" else "none"
    )


def _unbounded(node: Node, key: str, file: str) -> InputError:
    return InputError(
        msg(
            "{path}: unbounded scores are not supported; set `{key}` in {file}",
            path=node.path,
            key=key,
            file=file,
        )
    )
