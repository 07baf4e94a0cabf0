"""Whose each upload is. A match in doubt stops the grade of everyone whom it could concern."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.course.assignment import IGNORE, Assignment, for_student
from grader.course.columns import System
from grader.course.layouts import Sender, Upload
from grader.course.names import listed, name_key, name_keys, words
from grader.course.roster import Person, Roster
from grader.course.work import Issue
from grader.errors import InputError

_REMEDY = "say whose it is under `matches` in the assignment"


@dataclass
class Seat:
    """One line of the class: a person, the uploads that are theirs, or both."""

    id: str
    name: str
    person: Person | None = None
    how: str = ""  # the uploads were matched to the person
    uploads: list[Upload] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Match:
    sender: Sender
    upload: Upload
    people: Sequence[Person] = ()  # several for a team; the candidates when in doubt
    how: str = ""
    doubt: str = ""


@dataclass
class Seating:
    seats: list[Seat]
    ignored: list[Upload]
    ownerless: list[Upload]  # loose files that match nobody
    unclaimed: list[Upload]  # may be the work of anyone who seems to have sent nothing


def seat_class(uploads: list[Upload], roster: Roster | None, assignment: Assignment) -> Seating:
    seating = Seating([], [], [], [])
    matches = []
    for upload in uploads:
        names = [*(sender.id for sender in upload.senders), upload.path.rpartition("/")[2]]
        manual = for_student(assignment.matches, [upload.path, *names[::-1]])
        if manual and manual.casefold() == IGNORE:
            seating.ignored.append(upload)
        elif manual:
            matches.append(_by_hand(upload, manual, roster))
        else:
            found = [_match(sender, upload, roster) for sender in upload.senders]
            if upload.loose and not found[0].people:
                seating.ownerless.append(upload)
            else:
                matches += found
    seating.seats = _seat(list(_without_clashes(matches)), roster)
    seating.unclaimed = [match.upload for match in matches if _is_unclaimed(match)]
    return seating


def _is_unclaimed(match: _Match) -> bool:
    """Nobody's, or a team's: that has the team's name, and the id of one member or of none."""
    if not match.people:
        return bool(match.doubt)
    has_teams = match.upload.system in (System.CANVAS, System.MOODLE)
    return has_teams and match.how == "by id" and _is_stranger(match.sender, match.people[0])


def _by_hand(upload: Upload, student: str, roster: Roster | None) -> _Match:
    sender, people = upload.senders[0], roster.with_id(student) if roster else []
    if roster and len(people) != 1:
        raise InputError(
            f"{upload.path}: the assignment matches it to {student}, "
            f"which is the id of {'several students' if people else 'nobody'} on the roster"
        )
    if roster is None or upload.system is System.PLAIN or upload.issue:
        sender = replace(sender, id=people[0].id if people else student)
    return _Match(sender, upload, people, "by hand")


def _match(sender: Sender, upload: Upload, roster: Roster | None) -> _Match:
    if roster is None:
        return _Match(sender, upload, doubt=upload.issue)
    by_name, by_id = _by_name(sender, upload, roster), _by_id(sender, upload, roster)
    label = sender.id if upload.system is System.GITHUB else sender.name
    team = [] if by_name or upload.system is System.GRADESCOPE else roster.in_group(label)
    # Moodle numbers teams apart from people, so a team's number may be anyone's.
    if team and (upload.system is System.MOODLE or all(person in team for person in by_id)):
        return _Match(sender, upload, team, "by team")
    match = _Match(sender, upload, by_id, "by id", upload.issue)
    if len(by_id) > 1:
        return replace(match, doubt=f"has an id that {_names(by_id)} share")
    if by_id and by_name and by_id[0] not in by_name:
        doubt = f"has the id of {_names(by_id)} but the name of {_names(by_name)}"
        return replace(match, people=[*by_id, *by_name], doubt=doubt)
    if by_id and upload.system is System.MOODLE and _is_stranger(sender, by_id[0]):
        return replace(match, doubt=f"has the number of {_names(by_id)} but another name")
    return match if by_id else _without_id(replace(match, people=by_name, how="by name"), roster)


def _without_id(match: _Match, roster: Roster) -> _Match:
    upload, people = match.upload, match.people
    if not people:
        nameless = upload.system is System.BRIGHTSPACE and not roster.people[0].name
        hint = ", which lacks the names that Brightspace's work is matched by" if nameless else ""
        return replace(match, doubt=upload.issue or f"matches nobody on the roster{hint}")
    if len(people) > 1:
        return replace(match, doubt=f"could be the work of {_names(people)}, who share a name")
    typed = upload.system is System.PLAIN and match.sender.id != match.sender.name
    same_ids = upload.system is roster.system and upload.system is not System.BRIGHTSPACE
    if typed or (same_ids and upload.system is not System.PLAIN):
        return replace(match, doubt=f"has the name of {_names(people)} but another id")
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
    return roster.with_id(sender.id) or roster.with_id(sender.email)


def _by_name(sender: Sender, upload: Upload, roster: Roster) -> list[Person]:
    people = roster.with_name(sender.name)
    if not people and upload.system is System.BRIGHTSPACE:
        username, _, name = sender.name.partition(" ")
        # A first word is taken for a username only if it cannot be a given name.
        if roster.with_id(username) or not username.istitle():
            return roster.with_name(name)
    return people


def _is_stranger(sender: Sender, person: Person) -> bool:
    """Whether both have a name, and nothing in them agrees."""
    theirs = name_key(sender.name)
    if not theirs or not person.name:
        return False
    if theirs in ("participant", "teilnehmerin", "参与者") or sender.id in person.name:
        return False  # anonymous marking
    ours = name_key(person.name)
    return not any(word in theirs for word in words(person.name)) and not any(
        word in ours for word in words(sender.name)
    )


def _names(people: Sequence[Person]) -> str:
    return listed([f"{person.name} ({person.id})".strip() for person in people]).replace(
        "), ", ") and "
    )


def _without_clashes(matches: list[_Match]) -> Iterator[_Match]:
    """Matches that look sound alone, but not side by side."""
    senders_of: dict[Person, set[str]] = defaultdict(set)
    names_of: dict[str, set[str]] = defaultdict(set)
    for match in matches:
        if not match.doubt and match.how != "by team":
            for person in match.people:
                senders_of[person].add(match.sender.id)
        if match.sender.name and not match.how:
            names_of[match.sender.id].add(match.sender.name)
    for match in matches:
        names = sorted(names_of[match.sender.id])
        if match.how == "by name" and not match.doubt and len(senders_of[match.people[0]]) > 1:
            yield replace(match, doubt=f"is one of several senders named {match.sender.name}")
        elif not match.how and not all(_alike(names[0], other) for other in names[1:]):
            yield replace(match, doubt=f"has an id that {listed(names)} all use")
        else:
            yield match


def _alike(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return any(key in name_key(longer) for key in name_keys(shorter))


def _seat(matches: list[_Match], roster: Roster | None) -> list[Seat]:
    listed_seats = (
        {each: Seat(each.id, each.name, each) for each in roster.people} if roster else {}
    )
    other_seats: dict[str, Seat] = {}
    for match in sorted(matches, key=lambda each: bool(each.doubt)):
        sender, upload = match.sender, match.upload
        if match.people and not match.doubt:
            for person in match.people:
                _give(listed_seats[person], match)
            continue
        issue = Issue(upload.path, f"{match.doubt}; {_REMEDY}")
        candidates = [listed_seats[person] for person in match.people]
        seat = next(
            (each for each in candidates if each.id == sender.id and not each.uploads), None
        )
        seat = seat or other_seats.setdefault(sender.id, Seat(sender.id, sender.name or sender.id))
        seat.uploads.append(upload)
        seat.how = seat.how or match.how * (not match.doubt)
        seat.aliases += [sender.email] if sender.email else []
        for each in [seat, *candidates] if match.doubt else ():
            # One who is known by id to have sent something else is not held up by a namesake.
            if issue not in each.issues and (each is seat or each.how not in ("by id", "by hand")):
                each.issues.append(issue)
    return _with_unique_ids([*listed_seats.values(), *other_seats.values()])


def _give(seat: Seat, match: _Match) -> None:
    if not seat.uploads and match.how != "by team":
        seat.id = match.sender.id
    seat.name = seat.name or match.sender.name
    seat.how = match.how
    seat.uploads.append(match.upload)


def _with_unique_ids(seats: list[Seat]) -> list[Seat]:
    """An archive's id for one student may be the roster's id for another."""
    taken: set[str] = set()
    for seat in sorted(seats, key=lambda each: not each.uploads):
        id, number = seat.id, 1
        while seat.id in taken:
            number += 1
            seat.id = f"{id} ({number})"
        taken.add(seat.id)
    return sorted(seats, key=lambda seat: seat.id)
