"""One member's upload counts for the whole team that the roster names."""

import contextlib
from collections import defaultdict

from grader.course.intake.layouts.model import File, Upload
from grader.course.intake.matching import BY_TEAM, Owner
from grader.course.intake.unpack import Kind, is_document
from grader.course.policy.work import Issue
from grader.course.roster.names import listed, name_key
from grader.locale import msg


def share_within_teams(owners: list[Owner]) -> list[str]:
    """Gives each member who sent no work their teammates'. Returns warnings."""
    teams, names = defaultdict(list), {}
    for owner in owners:
        if owner.person and (key := name_key(owner.person.group)):
            teams[key].append(owner)
            names[key] = owner.person.group
    divided = [names[key] for key, team in teams.items() if not _share(team)]
    if not divided:
        return []
    warning = msg(
        "Members of a team handed in different work, and each is graded on their own ({teams}). "
        "If this is not a team assignment, remove the roster's group column.",
        teams=listed(divided),
    )
    return [warning]


def _share(team: list[Owner]) -> bool:
    """False if members handed in different work, so that none of it is clearly the team's."""
    senders = [owner for owner in team if _work(owner.uploads)]
    absent = [owner for owner in team if not _work(owner.uploads) and not owner.issues]
    agree = len(senders) < 2 or len({_contents(owner.uploads) for owner in senders}) == 1
    for owner in absent:
        if not senders:  # a teammate's disputed upload may be the team's
            owner.issues += dict.fromkeys(issue for each in team for issue in each.issues)
        elif agree:
            owner.uploads += [each for each in senders[0].uploads if each not in owner.uploads]
            owner.how, owner.uploader = BY_TEAM, senders[0].person
        else:
            reason = msg(
                "is one of several uploads that may count for this teammate; ignore the others "
                "under `matches` in the assignment, or set a score under `overrides`"
            )
            owner.issues.append(Issue(senders[0].uploads[0].path, reason))
    return agree


def _work(uploads: list[Upload]) -> list[File]:
    files = (file for upload in uploads for file in upload.files)
    return [f for f in files if f.entry.kind is not Kind.LITTER and not is_document(f.parts[-1])]


def _contents(uploads: list[Upload]) -> frozenset[bytes | str]:
    return frozenset(map(_content, _work(uploads)))


def _content(file: File) -> bytes | str:
    with contextlib.suppress(OSError):
        if file.entry.read:
            return file.entry.read()
    return file.entry.path  # so that it equals no other file
