"""The order in which waiting work is judged."""

from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class Ticket:
    submission: int
    user: int
    background: bool = False  # a regrade, for which nobody sits waiting
    explanation: bool = False  # of a verdict that is stored

    @property
    def lane(self) -> int:
        return 2 if self.explanation else int(self.background)

    @property
    def work(self) -> tuple[int, bool]:
        return self.submission, self.explanation


class FairQueue:
    """Students take turns: at new verdicts, then regrades, then explanations.

    Each holds one worker at most for verdicts, and one for explanations. Not safe across threads.
    """

    def __init__(self) -> None:
        # Each by user, in the order of their turns.
        self._lanes: tuple[dict[int, deque[Ticket]], ...] = ({}, {}, {})
        self._known: set[tuple[int, bool]] = set()
        self._busy: dict[tuple[int, bool], Ticket] = {}  # by user, and whether it explains

    def lengths(self) -> list[int]:
        """How much waits in each lane."""
        return [sum(map(len, lane.values())) for lane in self._lanes]

    @property
    def running(self) -> list[Ticket]:
        return list(self._busy.values())

    def add(self, ticket: Ticket) -> None:
        """Does nothing for work that is already waiting or running."""
        if ticket.work not in self._known:
            self._known.add(ticket.work)
            self._lanes[ticket.lane].setdefault(ticket.user, deque()).append(ticket)

    def take(self, capacity: int) -> Ticket | None:
        """An explanation starts only on an idle worker, and a verdict never waits for one."""
        if sum(not explains for _, explains in self._busy) >= capacity:
            return None
        for lane in self._lanes if len(self._busy) < capacity else self._lanes[:2]:
            for user, tickets in lane.items():
                if (holder := (user, tickets[0].explanation)) not in self._busy:
                    self._busy[holder] = tickets[0]
                    if len(tickets) == 1:
                        del lane[user]
                    return tickets.popleft()
        return None

    def finish(self, ticket: Ticket) -> None:
        self._known.remove(ticket.work)
        del self._busy[ticket.user, ticket.explanation]
        lane = self._lanes[ticket.lane]
        if ticket.user in lane:
            lane[ticket.user] = lane.pop(ticket.user)  # behind all who came meanwhile

    def ahead_of(self, user: int) -> int:
        """How many other students get a verdict first."""
        turns = list(self._lanes[0])
        return turns.index(user) if user in turns and (user, False) not in self._busy else 0
