"""Whose each upload is. Work in dispute goes to nobody, and holds the grades that it may affect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.course.intake.layouts.model import Sender, Upload
from grader.course.policy.assignment import IGNORE, Assignment, for_student
from grader.course.policy.work import Issue
from grader.course.roster.columns import System
from grader.course.roster.names import listed, name_and_id, name_key, name_keys, words
from grader.course.roster.students import Person, Roster, names_differ
from grader.errors import InputError
from grader.locale import joined, msg

BY_ID, BY_NAME, BY_TEAM, BY_HAND = msg("by id"), msg("by name"), msg("by team"), msg("by hand")
# What Moodle calls everyone under anonymous marking.
_ANONYMOUS = ("participant", "teilnehmerin", "participante", "partecipante", "参与者")


@dataclass
class Owner:
    """One row of the class: a person on the roster, or a sender who matches nobody there."""

    id: str
    name: str
    person: Person | None = None
    how: str = ""  # the uploads were matched to the person
    uploads: list[Upload] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    uploader: Person | None = None  # the teammate who handed the work in


@dataclass
class Matching:
    owners: list[Owner] = field(default_factory=list)
    ignored: list[Upload] = field(default_factory=list)
    ownerless: list[Upload] = field(default_factory=list)  # loose files that match nobody
    unclaimed: list[Upload] = field(default_factory=list)  # may be any absent student's work
    disputed: list[tuple[Upload, Issue]] = field(default_factory=list)  # in no owner's uploads
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Match:
    sender: Sender
    upload: Upload
    people: Sequence[Person] = ()  # several for a team; the candidates when in doubt
    how: str = ""
    doubt: str = ""
    shares_id: bool = False  # with a sender of another name, where there is no roster

    @property
    def issue(self) -> Issue:
        remedy = msg("{doubt}; say whose it is under `matches` in the assignment", doubt=self.doubt)
        return Issue(self.upload.path, remedy)

    @property
    def is_disputed(self) -> bool:
        return bool(self.doubt and self.people) or self.shares_id


def match_class(uploads: list[Upload], roster: Roster | None, assignment: Assignment) -> Matching:
    matching, matches = Matching(), []
    for upload in uploads:
        names = [*(sender.id for sender in upload.senders), upload.path.rpartition("/")[2]]
        manual = for_student(assignment.matches, [upload.path, *names[::-1]])
        if manual and manual.casefold() == IGNORE:
            matching.ignored.append(upload)
        elif manual:
            matches.append(_by_hand(upload, manual, roster))
        else:
            found = [_match(sender, upload, roster) for sender in upload.senders]
            if upload.loose and not found[0].people:
                matching.ownerless.append(upload)
            else:
                matches += found
    matches = list(_with_clashes_marked(matches))
    matching.owners = _owners(matches, roster)
    matching.unclaimed = [match.upload for match in matches if _is_unclaimed(match)]
    matching.disputed = [(match.upload, match.issue) for match in matches if match.is_disputed]
    matching.warnings = [
        msg(
            "{path} was given to {student} by its id, though the name in it is not theirs.",
            path=match.upload.path,
            student=_names(match.people),
        )
        for match in matches
        if _has_unknown_name(match)
    ]
    return matching


def _is_unclaimed(match: _Match) -> bool:
    """Nobody's, or an unknown team's, which has the team's name and one member's id."""
    if not match.people:
        return bool(match.doubt)
    has_teams = match.upload.system in (System.CANVAS, System.MOODLE)
    if not has_teams or match.how != BY_ID or match.people[0].group:
        return False
    return _is_stranger(match.sender, match.people[0])


def _has_unknown_name(match: _Match) -> bool:
    """A full name that is nobody's on the roster. It may be a nickname, so the id decides."""
    name = match.sender.name
    if match.doubt or match.how != BY_ID or match.upload.system is not System.PLAIN:
        return False
    is_full = len(words(name)) > 1 or not name.isascii()
    return is_full and name != match.sender.id and _is_stranger(match.sender, match.people[0])


def _by_hand(upload: Upload, student: str, roster: Roster | None) -> _Match:
    sender = upload.senders[0]
    people = (roster.with_id(student) or roster.with_main_id(student)) if roster else []
    if roster and len(people) != 1:
        raise InputError(
            msg(
                "{path}: the assignment matches it to {id}, which is the id of {whom}",
                path=upload.path,
                id=student,
                whom=_names(people) if people else msg("nobody on the roster"),
            )
        )
    if roster is None or upload.system is System.PLAIN or upload.issue:
        sender = Sender(people[0].id if people else student, "" if roster else sender.name)
    return _Match(sender, upload, people, BY_HAND)


def _match(sender: Sender, upload: Upload, roster: Roster | None) -> _Match:
    if roster is None:
        return _Match(sender, upload, doubt=upload.issue)
    by_name, by_id = _by_name(sender, upload, roster), _by_id(sender, upload, roster)
    label = sender.id if upload.system is System.GITHUB else sender.name
    team = [] if by_name or upload.system is System.GRADESCOPE else roster.in_group(label)
    # Moodle numbers teams apart from people, so a team's number may be anyone's.
    if team and (upload.system is System.MOODLE or all(person in team for person in by_id)):
        return _Match(sender, upload, team, BY_TEAM)
    if not by_id:
        return _without_id(_Match(sender, upload, by_name, BY_NAME, upload.issue), roster)
    if upload.system is System.PLAIN and len(upload.senders) == 1 and not by_name:
        by_name = _named_in_label(sender, upload, roster, by_id)
    if len(by_id) > 1:
        by_id = [person for person in by_id if person in by_name] or by_id
    match = _Match(sender, upload, by_id, BY_ID, upload.issue)
    if len(by_id) > 1:
        return replace(match, doubt=msg("has an id that {students} share", students=_names(by_id)))
    for others in (by_name, roster.with_id(sender.email)):
        if others and by_id[0] not in others:
            doubt = msg(
                "has the id of {first} but the name of {second}",
                first=_names(by_id),
                second=_names(others),
            )
            return replace(match, people=[*by_id, *others], doubt=doubt)
    if upload.system is System.MOODLE and _is_stranger(sender, by_id[0]):
        doubt = msg("has the number of {student} but another name", student=_names(by_id))
        return replace(match, doubt=doubt)
    return match


def _named_in_label(
    sender: Sender, upload: Upload, roster: Roster, by_id: list[Person]
) -> list[Person]:
    """A typed name may be partial, a login, or mixed with other words."""
    if sender.id == sender.name or not sender.name:
        return []
    label = upload.path.rpartition("/")[2].replace(sender.id, " ")
    named = roster.best_named(label)
    team = {one for person in by_id for one in roster.in_group(person.group)}
    return [] if team.issuperset(named) else named


def _without_id(match: _Match, roster: Roster) -> _Match:
    upload, people = match.upload, match.people
    if not people:
        doubt = upload.issue or msg("matches nobody on the roster")
        if upload.system is System.BRIGHTSPACE and not roster.people[0].name:
            doubt = msg(
                "matches nobody on the roster, "
                "which lacks the names that Brightspace's work is matched by"
            )
        return replace(match, doubt=doubt)
    if len(people) > 1:
        doubt = msg("could be the work of {students}, who share a name", students=_names(people))
        return replace(match, doubt=doubt)
    if upload.system is System.PLAIN:
        should_match = match.sender.id != match.sender.name
    else:
        should_match = upload.system is roster.system and upload.system is not System.BRIGHTSPACE
    if should_match and people[0].has_id:
        doubt = msg("has the name of {student} but another id", student=_names(people))
        return replace(match, doubt=doubt)
    return match


def _by_id(sender: Sender, upload: Upload, roster: Roster) -> list[Person]:
    if upload.system is System.BRIGHTSPACE:  # its own user id is in no export
        username, _, name = sender.name.partition(" ")
        return [each for each in roster.with_id(username) if each in roster.with_name(name)]
    if upload.system in (System.CANVAS, System.MOODLE):
        if upload.system is roster.system:
            return roster.with_main_id(sender.id)
        # In another kind of list, the same number is most likely chance.
        return [each for each in roster.with_id(sender.id) if not _is_stranger(sender, each)]
    if upload.system is roster.system is System.BLACKBOARD and roster.with_main_id(sender.id):
        return roster.with_main_id(sender.id)
    return roster.with_address(sender.id) or roster.with_id(sender.email)


def _by_name(sender: Sender, upload: Upload, roster: Roster) -> list[Person]:
    people = roster.with_name(sender.name)
    if not people and upload.system is System.BRIGHTSPACE:
        username, _, name = sender.name.partition(" ")
        # A first word is taken for a username only if it cannot be a given name.
        if roster.with_id(username) or not username.istitle():
            return roster.with_name(name)
    return people


def _is_stranger(sender: Sender, person: Person) -> bool:
    is_anonymous = name_key(sender.name) in _ANONYMOUS or sender.id in person.name
    return not is_anonymous and names_differ(sender.name, person.name)


def _names(people: Sequence[Person]) -> str:
    names = [name_and_id(person.name, person.id) for person in people]
    return joined(msg(" and "), names) if len(names) < 4 else listed(names)


def _with_clashes_marked(matches: list[_Match]) -> Iterator[_Match]:
    """Some matches look sound alone, but not side by side."""
    senders_of: dict[Person, set[str]] = defaultdict(set)
    names_of: dict[str, set[str]] = defaultdict(set)
    for match in matches:
        if not match.doubt and match.how != BY_TEAM:
            for person in match.people:
                senders_of[person].add(match.sender.id)
        if match.sender.name and not match.how:
            names_of[match.sender.id].add(match.sender.name)
    for match in matches:
        names = sorted(names_of[match.sender.id])
        if match.how == BY_NAME and not match.doubt and len(senders_of[match.people[0]]) > 1:
            doubt = msg("is one of several senders named {name}", name=match.sender.name)
            yield replace(match, doubt=doubt)
        elif not match.how and not all(_alike(names[0], other) for other in names[1:]):
            doubt = msg("has an id that {names} all use", names=listed(names))
            yield replace(match, doubt=doubt, shares_id=True)
        else:
            yield match


def _alike(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return any(key in name_key(longer) for key in name_keys(shorter))


def _owners(matches: list[_Match], roster: Roster | None) -> list[Owner]:
    people = roster.people if roster else ()
    on_roster = {person: Owner(person.id, person.name, person) for person in people}
    others: dict[str, Owner] = {}
    for match in sorted(matches, key=lambda each: bool(each.doubt)):
        sender, candidates = match.sender, [on_roster[person] for person in match.people]
        if candidates and not match.doubt:
            for owner in candidates:
                _give(owner, match)
            continue
        # Someone who is known by id to have sent other work is not held up by the dispute.
        held = [each for each in candidates if each.how not in (BY_ID, BY_HAND)]
        if not (match.is_disputed and match.how == BY_ID):
            name = "" if match.is_disputed else sender.name
            owner = others.setdefault(sender.id, Owner(sender.id, name or sender.id))
            owner.aliases += [sender.email] if sender.email and not match.is_disputed else []
            owner.uploads += [] if match.is_disputed else [match.upload]
            owner.how = owner.how or ("" if match.doubt else match.how)
            held.append(owner)
        for owner in held if match.doubt else ():
            if match.issue not in owner.issues:
                owner.issues.append(match.issue)
    return _with_unique_ids([*others.values(), *on_roster.values()])


def _give(owner: Owner, match: _Match) -> None:
    if not owner.uploads and match.how != BY_TEAM:
        owner.id = match.sender.id
    owner.name = owner.name or ("" if match.how == BY_TEAM else match.sender.name)
    owner.how = match.how
    owner.uploads.append(match.upload)


def _with_unique_ids(owners: list[Owner]) -> list[Owner]:
    """A download's id for one student may be the roster's id for another."""
    taken: set[str] = set()
    for owner in sorted(owners, key=lambda each: not each.uploads):
        id, number = owner.id, 1
        while owner.id in taken:
            number += 1
            owner.id = f"{id} ({number})"
        taken.add(owner.id)
    return sorted(owners, key=lambda owner: owner.id)
