"""When each upload was handed in, and which uploads make one attempt."""

from collections import defaultdict
from collections.abc import Sequence

from grader.course.intake.layouts.model import Upload
from grader.course.intake.matching import BY_TEAM, Owner
from grader.course.policy.dates import read_exported_times
from grader.course.roster.columns import System


def read_times(owners: Sequence[Owner]) -> None:
    """Sets the time of each upload that states one in words, or has one in Moodle's worksheet."""
    # A team's upload takes its time from a member's row only if the uploader has none.
    for owner in sorted(owners, key=lambda each: each.how == BY_TEAM):
        for upload in owner.uploads:
            if upload.system is System.MOODLE and owner.person:
                upload.stated_time = upload.stated_time or owner.person.submitted_at
    dated = [upload for owner in owners for upload in owner.uploads if upload.stated_time]
    times = read_exported_times(upload.stated_time for upload in dated)
    for upload in dated:
        upload.time = times.get(upload.stated_time)


def attempts_in_order(uploads: Sequence[Upload]) -> list[list[Upload]]:
    """Uploads that cannot be told apart in time make one attempt, in which files may clash."""
    times = [upload.time for upload in uploads]
    timed = all(times) and len({time.tzinfo is None for time in times if time}) == 1
    attempts = defaultdict(list)
    for upload in uploads:
        stamp = upload.time.timestamp() if timed and upload.time else 0
        attempts[stamp, upload.version].append(upload)
    return [attempts[key] for key in sorted(attempts)]
