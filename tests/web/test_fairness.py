from hypothesis import given
from hypothesis import strategies as st

from grader.web.queue.fairness import FairQueue, Ticket


def queue_of(*tickets):
    queue = FairQueue()
    for ticket in tickets:
        queue.add(ticket)
    return queue


def one_at_a_time(queue):
    order = []
    while ticket := queue.take(9):
        order.append(ticket)
        queue.finish(ticket)
    return order


def test_a_flood_from_one_student_delays_another_by_one_job():
    queue = queue_of(*(Ticket(number, user=1) for number in range(50)))
    running = queue.take(9)
    queue.add(Ticket(99, user=2))
    queue.finish(running)
    assert queue.take(9).submission == 99


def test_a_student_holds_one_worker_at_most():
    queue = queue_of(Ticket(1, user=1), Ticket(2, user=1))
    assert queue.take(9).submission == 1
    assert queue.take(9) is None


def test_an_explanation_takes_only_an_idle_worker_and_holds_none():
    queue = queue_of(*(Ticket(number, user=number, explanation=True) for number in (1, 2)))
    assert (queue.take(1).submission, queue.take(1)) == (1, None)
    queue.add(Ticket(3, user=1))
    queue.add(Ticket(4, user=4))
    assert (queue.take(1).submission, queue.take(1)) == (3, None)


def test_a_regrade_waits_for_fresh_work():
    queue = queue_of(Ticket(1, user=1, background=True), Ticket(2, user=2), Ticket(3, user=1))
    assert [ticket.submission for ticket in one_at_a_time(queue)] == [2, 3, 1]


def test_a_submission_found_again_while_it_runs_is_not_queued_twice():
    queue = queue_of(Ticket(1, user=1))
    running = queue.take(9)
    queue.add(Ticket(1, user=1))
    queue.finish(running)
    assert queue.take(9) is None


def test_a_student_is_told_how_many_come_first():
    queue = queue_of(*(Ticket(number, user=number // 2) for number in range(6)))
    assert [queue.ahead_of(user) for user in range(3)] == [0, 1, 2]


@given(st.lists(st.integers(0, 5)))
def test_nobody_has_a_second_turn_before_all_have_had_their_first(users):
    order = one_at_a_time(queue_of(*(Ticket(at, user) for at, user in enumerate(users))))
    assert sorted(ticket.submission for ticket in order) == list(range(len(users)))
    turns = [users[: ticket.submission].count(ticket.user) for ticket in order]
    assert turns == sorted(turns)
