"""The order in which waiting work is judged."""

from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class Ticket:
    submission: int
    user: int
    background: bool = False  # a regrade, for which nobody sits waiting


class FairQueue:
    """Students take turns, and each holds one worker at most. Not safe across threads."""

    def __init__(self) -> None:
        # By `background`, then by user in the order of their turns.
        self._lanes: dict[bool, dict[int, deque[Ticket]]] = {False: {}, True: {}}
        self._known: set[int] = set()
        self._busy_users: set[int] = set()

    @property
    def running(self) -> int:
        return len(self._busy_users)

    def add(self, ticket: Ticket) -> None:
        """Does nothing for a submission that is already waiting or running."""
        if ticket.submission not in self._known:
            self._known.add(ticket.submission)
            self._lanes[ticket.background].setdefault(ticket.user, deque()).append(ticket)

    def take(self) -> Ticket | None:
        for lane in self._lanes.values():
            user = next((user for user in lane if user not in self._busy_users), None)
            if user is not None:
                ticket = lane[user].popleft()
                if not lane[user]:
                    del lane[user]
                self._busy_users.add(user)
                return ticket
        return None

    def finish(self, ticket: Ticket) -> None:
        self._known.remove(ticket.submission)
        self._busy_users.remove(ticket.user)
        lane = self._lanes[ticket.background]
        if ticket.user in lane:
            lane[ticket.user] = lane.pop(ticket.user)  # behind all who came meanwhile

    def ahead_of(self, user: int) -> int:
        """How many other students have their turn first."""
        turns = list(self._lanes[False])
        return turns.index(user) if user in turns and user not in self._busy_users else 0
