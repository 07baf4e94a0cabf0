"""Invitations and password reset, through a real SMTP conversation."""

import re
import ssl
from dataclasses import replace

import pytest
from sqlalchemy import update

from grader.errors import InputError
from grader.web.auth import smtp
from grader.web.auth.mailer import Mailer
from grader.web.auth.smtp import MailServer, mailbox
from grader.web.storage.running import Mail
from grader.web.storage.tables import now
from tests.support import eventually
from tests.support.cluster import write_certificates
from tests.support.mail import running_mail_server
from tests.web.harness import PASSWORD, links_in, text_of

INVITATIONS = "/courses/1/teach/people/mail/invitations"
SENDER = "The judge <judge@example.edu>"


@pytest.fixture
def post():
    with running_mail_server() as server:
        yield server


@pytest.fixture
def site(site, post):
    server = MailServer.from_options(f"smtp://{post.place}", SENDER)
    with Mailer(site.database, site.address, server) as mailer:
        yield replace(site, mailer=mailer)


def link_in(message):
    return re.search(r"http://localhost/join/\w+", message.get_content())[0]


def settled(site):
    def nothing_due():
        with site.database() as db:
            return not db.query(Mail).filter(Mail.due_at <= now()).count()

    eventually(nothing_due)


def test_a_reset_tells_nobody_who_has_an_account_and_works_once(course, new_person, site, post):
    stranger, answers = new_person(), set()
    (given,) = links_in(course.teacher.post("/teach/people/2/link"))
    for typed in ("nobody", "0402", "", " ADA@example.edu ", *["0401"] * 4):
        answer = stranger.post("/reset", headers={"Host": "192.0.2.9"}, login=typed)
        answers.add((answer.status_code, answer.headers["location"], answer.text))
        settled(site)
    assert answers == {(303, "/reset?asked=1", "")}
    assert [to for to, _ in post.inbox] == [["ada@example.edu"]] * 3  # and no flood
    assert stranger.get(given).status_code == 200
    assert new_person().sign_in("0401").status_code == 303

    first, _, last = (link_in(message) for _, message in post.inbox)
    new_person().join(first, "another password")
    assert {stranger.get(link).status_code for link in (first, last, given)} == {404}
    assert course.ada.get("/account").status_code == 303


def test_invitations_wait_out_a_failure_and_show_it(course, new_person, site, post):
    roster = "id,name,email\n1,Kit,kit@example.edu\n2,Lee,nobody@example.edu\n3,Mo,a@b.edu; c@d.edu"
    course.teacher.post("/teach/people/roster", ("roster.csv", roster))
    assert INVITATIONS in course.teacher.get("/teach/people").text
    post.greeting = "421 Closed for repairs"
    course.teacher.post(f"{INVITATIONS}?locale=en")
    settled(site)
    for page in (INVITATIONS, "/admin/queue"):
        shown = text_of(course.teacher.get(page))
        assert shown.count("Will be tried again 421 Closed for repairs") == 2

    post.greeting = "220 test"
    with site.database.begin() as db:
        db.execute(update(Mail).values(due_at=now()))
    site.mailer.wake()
    settled(site)
    shown = text_of(course.teacher.get(INVITATIONS))
    assert re.search(
        "Kit.* Mailed .*Lee.* Not delivered 550 No such.*Mo.* No usable address", shown
    )
    assert "1 link has not been used" in text_of(course.teacher.get("/teach/people"))
    ((to, message),) = post.inbox
    assert (to, message["From"]) == (["kit@example.edu"], SENDER)
    assert new_person().get(link_in(message)).status_code == 200

    course.teacher.post("/teach/people/4", login="1", name="Kit", email="kit.s@example.edu")
    assert new_person().get(link_in(message)).status_code == 404  # it went to someone else
    course.teacher.post(INVITATIONS)
    settled(site)
    assert post.inbox[1][0] == ["kit.s@example.edu"]
    new_person().join(link_in(post.inbox[1][1]))


def test_ones_own_address_changes_only_with_the_password(course):
    for email, current, status in [
        ("a@example.org", "a guess", 403),
        ("a@example.org\r\nBcc: b@example.org", PASSWORD, 400),
        ("new@example.org", PASSWORD, 303),
    ]:
        assert course.ada.post("/account/email", email=email, current=current).status_code == status
    assert "new@example.org" in course.ada.get("/account").text


@pytest.mark.parametrize(
    "address",
    ["", "ada", "a@", "@b", "a@b\nBcc: c@d", "a@b, c@d", "<a@b>", "=?utf-8?q?=0A?=@b", "王@b.cn"],
)
def test_only_one_plain_address_is_written_to(address):
    assert mailbox("", address) is None


def test_a_password_goes_only_to_a_server_that_proves_its_name(post, tmp_path, monkeypatch):
    def connect():
        with MailServer.from_options(f"smtp://me%40x:p%2F@{post.place}", SENDER).connected():
            pass

    monkeypatch.setattr(smtp, "is_loopback", lambda _: False)
    with pytest.raises(OSError, match="STARTTLS"):
        connect()
    files = write_certificates(tmp_path / "tls")
    post.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    post.tls.load_cert_chain(files / "cert.pem", files / "key.pem")
    with pytest.raises(ssl.SSLCertVerificationError):
        connect()
    assert not post.logins
    monkeypatch.setenv("SSL_CERT_FILE", str(files / "ca.pem"))
    connect()
    assert post.logins == [b"\0me@x\0p/"]


@pytest.mark.parametrize(
    "url", ["hunter2", "smtp://a:hunter2@b:port", "smtp+plain://a:hunter2@b", "smtp://a:hunter2/@b"]
)
def test_a_bad_option_is_refused_without_its_password(url):
    with pytest.raises(InputError, match="--smtp") as caught:
        MailServer.from_options(url, SENDER)
    assert "hunter2" not in str(caught.value)
