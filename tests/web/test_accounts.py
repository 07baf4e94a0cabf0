import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from grader.web.address import Address
from grader.web.auth import throttle
from grader.web.server import greeting
from grader.web.storage.tables import Purpose, Table, Token, now
from tests.web.harness import PASSWORD, RIGHT, links_in
from tests.web.postgres import on_both_databases

ADA = 2  # her row


def new_link(course):
    return links_in(course.teacher.post(f"/teach/people/{ADA}/link"))[0]


def is_signed_in(person):
    return person.get("/account").status_code == 200


def test_the_setup_link_works_once_and_is_not_printed_again(new_person, setup_link, site):
    first = new_person().join(setup_link, login="rhea", name="Rhea")
    assert first.get("/teach").status_code == 200
    again = new_person().post(setup_link, login="eve", password=PASSWORD, again=PASSWORD)
    assert again.status_code == 404
    assert greeting(site, setup=False, demo=False) == ["The judge is at http://localhost"]


def test_a_mistake_in_the_setup_form_does_not_spend_the_link(new_person, setup_link):
    person = new_person()
    assert "differ" in person.post(setup_link, login="r", password=PASSWORD, again="x").text
    assert "8 to 1000" in person.post(setup_link, login="r", password="x", again="x").text
    assert "1 to 200" in person.post(setup_link, login=" ", password=PASSWORD, again=PASSWORD).text
    person.join(setup_link, login="rhea", name="Rhea")


def test_setup_resets_an_instructor_and_never_promotes_a_student(course, new_person, site):
    link = greeting(site, setup=True, demo=False)[-1].strip()
    assert (
        "is taken" in new_person().post(link, login="0401", password=PASSWORD, again=PASSWORD).text
    )
    new_person().join(link, "a new password", login="RHEA", name="")
    assert not is_signed_in(course.teacher)
    assert new_person().sign_in("rhea", "a new password").status_code == 303


def test_opening_a_link_does_not_spend_it_but_using_it_does(course, new_person):
    link = new_link(course)
    scanner = new_person()
    assert [scanner.get(link).status_code for _ in range(3)] == [200] * 3
    assert not is_signed_in(scanner)
    assert is_signed_in(new_person().join(link))
    assert scanner.get(link).status_code == 404


@on_both_databases
def test_of_two_who_race_for_a_link_one_gets_in(course, new_person):
    link, racers = new_link(course), [new_person() for _ in range(4)]
    start = threading.Barrier(len(racers))

    def race(person):
        start.wait()
        return person.post(link, password=PASSWORD, again=PASSWORD).status_code

    with ThreadPoolExecutor(len(racers)) as threads:
        assert sorted(threads.map(race, racers)) == [303, 404, 404, 404]


def test_a_new_link_ends_the_old_one_and_once_used_every_other_way_in(course, new_person):
    token, older, newer = course.ada.token, new_link(course), new_link(course)
    assert token
    assert new_person().get(older).status_code == 404
    assert is_signed_in(course.ada)
    new_person().join(newer, "another password")
    assert not is_signed_in(course.ada)
    assert course.ada.api("me").status_code == 401
    assert new_person().sign_in("0401").status_code == 403


def test_links_for_newcomers_leave_those_already_sent_alone(course, new_person):
    sent = links_in(course.teacher.post("/teach/people", login="0403", name="Kit"))[0]
    course.teacher.post("/teach/people/roster", ("more.csv", "id,name\n0404,Dara Finch\n"))
    page = course.teacher.post("/teach/people/links")
    assert len(links_in(page)) == 1
    assert "Dara Finch" in page.text
    assert new_person().get(sent).status_code == 200


def test_whatever_has_expired_opens_nothing(course, new_person, database):
    link, _ = new_link(course), course.ada.token
    with database.begin() as db:
        db.execute(update(Token).values(expires_at=now() - timedelta(seconds=1)))
    assert new_person().get(link).status_code == 404
    assert not is_signed_in(course.ada)
    assert course.ada.api("me").status_code == 401


@pytest.mark.parametrize("typed", ["0401", " ０４０１ "])
def test_a_student_signs_in_again_with_their_password(course, new_person, typed):
    person = new_person()
    person.get("/sign-in")
    planted = person.http.cookies["grader"]
    assert person.sign_in(typed).status_code == 303
    assert person.http.cookies["grader"] != planted
    me = person.api("me").json()
    assert (me["id"], me["name"], me["role"]) == ("0401", "Ada Quill", "student")


def test_signing_out_ends_the_session_on_the_server(course, new_person):
    cookie = {"Cookie": f"grader={course.ada.http.cookies['grader']}"}
    course.ada.post("/sign-out")
    assert new_person().get("/account", headers=cookie).status_code == 303


def test_changing_the_password_needs_the_old_one_and_ends_other_sessions(course, new_person):
    elsewhere = new_person()
    elsewhere.sign_in("0401")
    new = {"password": "a new password", "again": "a new password"}
    assert course.ada.post("/account/password", current="guess", **new).status_code == 403
    assert course.ada.post("/account/password", current=PASSWORD, **new).status_code == 303
    assert is_signed_in(course.ada)
    assert not is_signed_in(elsewhere)


def test_guessing_is_stopped_without_locking_the_student_out(course, new_person):
    guesser = new_person("127.0.0.9")
    allowed = throttle.GUESSES_AT_LOGIN_FROM_ADDRESS.amount
    assert {guesser.sign_in("0401", f"guess {n}").status_code for n in range(allowed)} == {403}
    stopped = guesser.sign_in("0401")
    assert stopped.status_code == 429
    assert int(stopped.headers["retry-after"]) > 0
    assert new_person().sign_in("0401").status_code == 303
    assert new_person("127.0.0.9").sign_in("0402").status_code == 303


def test_guessing_from_many_addresses_is_stopped_too(course, new_person, monkeypatch):
    monkeypatch.setattr(throttle, "GUESSES_AT_LOGIN", throttle.parse("3 per hour"))
    answers = [new_person(f"127.0.1.{n}").sign_in("0401", "guess") for n in range(4)]
    assert [answer.status_code for answer in answers] == [403, 403, 403, 429]


def test_a_wrong_id_reads_like_a_wrong_password(course, new_person):
    person = new_person()
    unknown, known = (person.sign_in(id, "guess").text.replace(id, "") for id in ("0499", "0401"))
    assert re.sub(r'value="\w+"', "", unknown) == re.sub(r'value="\w+"', "", known)


def test_no_secret_is_stored_as_it_is(course, database):
    link = new_link(course).rpartition("/")[2]
    secrets = [PASSWORD, link, course.ada.token, course.ada.http.cookies["grader"]]
    with database() as db:
        stored = repr([db.execute(select(table)).all() for table in Table.metadata.sorted_tables])
        assert Purpose.API in db.scalars(select(Token.purpose)).all()
    assert "$argon2id$" in stored
    assert not [secret for secret in secrets if secret in stored]


def test_a_removed_student_is_out_until_restored_and_keeps_their_work(course, new_person):
    course.ada.judged(RIGHT)
    course.teacher.post(f"/teach/people/{ADA}/active", active="no")
    assert not is_signed_in(course.ada)
    assert new_person().sign_in("0401").status_code == 403
    assert "0401" not in course.grades()
    course.teacher.post(f"/teach/people/{ADA}/active", active="yes")
    assert new_person().sign_in("0401").status_code == 303
    assert course.grades()["0401"] == "graded,100,0,100,200"


def test_an_instructor_cannot_remove_themselves(course):
    assert course.teacher.post("/teach/people/1/active", active="no").status_code == 400
    assert is_signed_in(course.teacher)


def test_signing_in_leads_on_only_within_the_site(course, new_person):
    assert new_person().get("/runs/7").headers["location"] == "/sign-in?next=%2Fruns%2F7"
    for wanted in (
        "/runs/7",
        "//other.invalid",
        "/\\other.invalid",
        "https://other.invalid",
        "/\t/x",
    ):
        answer = course.ada.get("/sign-in", params={"next": wanted})
        assert answer.headers["location"] == (wanted if wanted == "/runs/7" else "/")


def test_a_form_from_another_site_cannot_replace_the_cookie(new_person):
    assert "set-cookie" not in new_person().http.post("/sign-in", data={"login": "x"}).headers


def test_a_foreign_host_name_is_refused(new_person):
    hosts = ("localhost:8000", "127.0.0.1", "[::1]:80", "rebound.invalid", "localhost.invalid", "[")
    answers = [new_person().get("/sign-in", headers={"Host": host}).status_code for host in hosts]
    assert answers == [200, 200, 200, 421, 421, 421]


@pytest.mark.parametrize("address", [Address("https://judge.invalid")])
def test_behind_tls_the_cookie_and_the_links_are_secure(course, new_person):
    answer = new_person().sign_in("0401")
    cookie = answer.headers["set-cookie"].lower()
    assert cookie.startswith("__host-grader=")
    assert {"secure", "httponly", "samesite=lax", "path=/"} <= set(cookie.split("; "))
    assert "strict-transport-security" in answer.headers
    page = course.teacher.post(f"/teach/people/{ADA}/link", headers={"Host": "127.0.0.1:8000"})
    assert links_in(page)[0].startswith("https://judge.invalid/join/")
