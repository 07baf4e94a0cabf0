"""LTI 1.3 against another project's platform, with both on loopback."""

import html
import itertools
import re
import shutil
import threading
import time
from datetime import timedelta

import jwt
import pytest
import uvicorn
from playwright.sync_api import sync_playwright
from sqlalchemy import select

from grader.web.address import Address, listen
from grader.web.lti import keys, launches, scores, tool
from grader.web.lti.messages import Person
from grader.web.storage.lti_tables import Score
from grader.web.storage.tables import Role, User
from tests.support import eventually, require
from tests.web import marking
from tests.web.harness import PARTLY_RIGHT, PASSWORD, RIGHT, links_in, text_of
from tests.web.lti_platform import (
    CLAIM,
    INSTRUCTOR,
    LEARNER,
    ROLE,
    post,
    press,
    private_key,
    private_pem,
    running_platform,
)
from tests.web.postgres import on_both_databases

pytestmark = pytest.mark.standard
PAGE = "/courses/1/teach/lti"
WEEK_1 = {"custom": {"assignment": "1"}, "column": True}


@pytest.fixture
def database_option(request):
    """SQLite, but for a test that asks for both."""
    if getattr(request, "param", "") == "postgresql":
        return request.getfixturevalue("postgres").empty_database()
    return ""


@pytest.fixture(scope="module")
def address(apps):
    """Another site than the platform's, to a browser."""

    async def serve(scope, receive, send):
        await apps[own](scope, receive, send)

    with listen("127.0.0.1", 0) as listener:
        own = Address(f"http://localhost:{listener.getsockname()[1]}")
        config = uvicorn.Config(serve, log_config=None, lifespan="off", ws="none")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield own
        server.should_exit = True
        thread.join()


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    numbers = itertools.count()
    monkeypatch.setattr(keys, "_new_pem", lambda: private_pem(next(numbers)))
    monkeypatch.setattr(tool, "REST_SECONDS", 0.05)
    monkeypatch.setattr(tool, "_SHARE_OF_CPU", 1)
    monkeypatch.setattr(scores, "RETRY_SECONDS", (0.05,))


@pytest.fixture
def registered(course, address):
    with running_platform(address.url) as platform:
        assert course.teacher.post("/admin/lti", **platform.form).status_code == 303
        yield platform


@pytest.fixture
def platform(registered, new_person):
    """Its course `c1` is linked by the owner, who is `rhea` there too."""
    link_course(registered, new_person())
    return registered


def link_course(platform, browser, context="c1", **more):
    page = platform.launch(browser, "rhea", INSTRUCTOR, context=context)
    if 'name="password"' in page.text:
        page = press(browser, page, "password", login="rhea", password=PASSWORD)
    assert (
        press(browser, page, "link", course="1", **more).headers["location"] == "/courses/1/teach"
    )


def who(person):
    """The id of the account that a browser is signed in to."""
    page = person.get("/account")
    return re.search("<small>(.*?)</small>", page.text)[1] if page.status_code == 200 else None


def refusal(answer, status=403):
    assert answer.status_code == status, answer.text
    return html.unescape(re.search(r'role="alert">(.*?)<', answer.text)[1])


def roles(site):
    with site.database() as db:
        users = db.scalars(select(User)).all()
        return {user.name: each.role for user in users for each in user.active_memberships}


def test_only_an_owner_links_a_course_and_then_launches_need_no_password(
    registered, new_person, site
):
    platform, browser = registered, new_person()
    assert "has not linked" in refusal(platform.launch(browser, "bo"))
    page = platform.launch(browser, "eve", INSTRUCTOR, id="rhea")
    page = press(browser, page, "link", course="1")
    page = press(browser, page, "new")
    page = press(browser, page, "password", login="rhea", password="a guess")
    assert "password is wrong" in refusal(page)
    page = press(browser, page, "password", login="0401", password=PASSWORD)
    assert "owns no course" in text_of(press(browser, page, "link", course="1"))
    assert who(browser) is None

    link_course(platform, browser)
    assert who(browser) == "rhea"
    answer = platform.launch(browser, "bo", **WEEK_1)
    assert answer.headers["location"] == "/courses/1#assignment-1"
    assert "Week 1" in text_of(browser.get("/courses/1"))
    again = new_person()
    platform.launch(again, "bo")
    assert who(again) == who(browser) != "rhea"
    platform.launch(again, "al")
    platform.launch(again, "al", INSTRUCTOR)
    platform.launch(again, "al")
    link_course(platform, again, "c2", instructors_own="on")
    platform.launch(again, "cy", INSTRUCTOR, context="c2")
    platform.launch(again, "di", f"{INSTRUCTOR} {ROLE}/Instructor#TeachingAssistant", context="c2")
    assert "not in this course" in refusal(platform.launch(again, "parent", f"{ROLE}#Mentor"))
    assert "has not linked" in refusal(platform.launch(again, "bo", context="another"))
    held = roles(site)
    assert [held.get(name) for name in ("Al", "Bo", "Cy", "Di", "Parent")] == [
        *(Role.ASSISTANT, Role.STUDENT, Role.OWNER, Role.ASSISTANT, None)
    ]


@pytest.mark.parametrize(
    ("sent", "role"),
    [
        (["Learner"], Role.STUDENT),
        (["Instructor", "Learner"], Role.OWNER),
        ([f"{ROLE}/Learner#NonCreditLearner"], Role.STUDENT),
        ([f"{ROLE}/Instructor#TeachingAssistantSection"], Role.ASSISTANT),
        ([f"{ROLE}/Learner#Instructor"], Role.STUDENT),
        ([LEARNER, ROLE.replace("membership", "institution/person#Instructor")], Role.STUDENT),
        ([ROLE.replace("membership", "system/person#Administrator")], None),
    ],
)
def test_roles(sent, role):
    assert Person.model_validate({"user_id": 7, "roles": sent, "name": None}).role is role


def test_forged_replayed_and_expired_launches_are_refused(platform, new_person, monkeypatch):
    browser = new_person()

    def refused(fields, **headers):
        text = refusal(post(browser, "/lti/launch", fields, **headers))
        assert who(browser) is None
        return text

    def signed_again(key, algorithm, **changes):
        fields = platform.begin(browser, "bo")
        claims = jwt.decode(fields["id_token"], options={"verify_signature": False}) | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        headers = {"kid": platform.registration.get_kid()}
        return fields | {"id_token": jwt.encode(claims, key, algorithm, headers)}

    for key, algorithm in ((private_key(0), "RS256"), (None, "none"), ("k" * 32, "HS256")):
        assert "not signed by Campus" in refused(signed_again(key, algorithm))
    for token in ("", "a.b.c", "W10.W10.", "é"):
        assert "not signed" in refused(platform.begin(browser, "bo") | {"id_token": token})
    assert "expired" in refused(platform.begin(browser, "bo", seconds=-120))
    for name, value in [
        ("iss", "https://other.example"),
        ("aud", "another tool"),
        ("aud", ["judge", "another tool"]),
        ("azp", "another tool"),
        ("nonce", "old"),
        ("exp", None),
        ("iat", time.time() + 600),
        ("iat", time.time() - 3600),
        ("sub", None),
        (f"{CLAIM}deployment_id", "d2"),
        (f"{CLAIM}version", "1.1"),
        (f"{CLAIM}message_type", "LtiStartProctoring"),
        (f"{CLAIM}roles", None),
        (f"{CLAIM}resource_link", None),
        (f"{CLAIM}context", []),
    ]:
        fields = signed_again(private_key("platform"), "RS256", **{name: value})
        assert f"its {name.removeprefix(CLAIM)} is missing or wrong" in refused(fields)
    platform.registration.set_deployment_id("d2")
    assert "“d2” is not registered" in refused(platform.begin(browser, "bo"))
    platform.registration.set_deployment_id("d1")

    used = platform.begin(other := new_person(), "bo")
    assert post(other, "/lti/launch", used).status_code == 303
    assert "used already" in refused(used)
    assert "nonce" in refused(used | {"state": platform.begin(browser, "bo")["state"]})
    for origin in ("https://other.example", "null"):
        assert "this browser" in refused(platform.begin(other, "bo"), origin=origin)
    monkeypatch.setattr(launches, "LIFETIME", timedelta(seconds=-1))
    assert "has expired" in refused(platform.begin(browser, "bo"))

    url = platform.login_url("bo")
    assert "no platform" in refusal(browser.get(url.replace("client_id=judge", "client_id=x")))
    assert "target_link_uri" in refusal(browser.get(url.replace("%2Flocalhost", "%2Fexample.org")))
    assert post(browser, "/lti/login", dict(browser.get(url).request.url.params)).is_redirect


@pytest.mark.exhaustive
def test_without_any_cookie_a_launch_is_confirmed_on_our_own_page(platform, new_person):
    browser = new_person()
    page = post(browser, "/lti/launch", platform.begin(new_person(), "bo"), origin=platform.url)
    assert "Continue as Bo" in text_of(page)
    fields = {"ticket": re.search(r'"ticket" value="(\w+)', page.text)[1], "do": "enter"}
    for header in ({"origin": platform.url}, {"sec-fetch-site": "cross-site"}):
        assert "this browser" in refusal(post(browser, "/lti/continue", fields, **header))
    assert who(browser) is None
    assert press(browser, page, "enter").status_code == 303
    assert who(browser)
    assert "used already" in refusal(press(new_person(), page, "enter"))


@pytest.mark.exhaustive
def test_a_claimed_id_or_address_opens_no_account_unless_it_is_trusted(
    platform, course, new_person
):
    browser, claimed = new_person(), {"id": "0401", "email": "ADA@example.edu"}
    press(browser, platform.launch(browser, "eve", **claimed), "new")
    assert who(browser).startswith("lti-")
    platform.launch(browser, "bo", id="0999")
    assert who(browser).startswith("lti-")  # or a later roster would enroll them as 0999
    page = platform.launch(browser, "ada", **claimed)
    press(browser, page, "password", login="0401", password=PASSWORD)
    platform.launch(browser := new_person(), "ada")
    assert who(browser) == "0401"

    course.teacher.post("/admin/lti", **platform.form, platform="1", match_by="id")
    course.teacher.post("/teach/people", login="tam", name="Tam", role="assistant")
    for user, id, account in [
        ("fang", "0402", "0402"),
        ("cy", "0403", "0403"),
        ("twin", "0402", "lti-"),
        ("fay", "tam", "lti-"),
    ]:
        platform.launch(browser, user, id=id)
        assert who(browser).startswith(account)

    course.teacher.post("/admin/lti", **platform.form, platform="1", match_by="email")
    roster = "id,name,email\n0404,Gil,gil@example.edu\n0405,Hal,hal@example.edu\n"
    course.teacher.post("/teach/people/roster", ("roster.csv", roster))
    new_person().join(links_in(course.teacher.post("/teach/people/links"))[-1])
    platform.launch(browser, "gil", email="Gil@example.edu")
    assert who(browser) == "0404"
    assert "Sign in this once" in text_of(platform.launch(browser, "hal", email="hal@example.edu"))


@pytest.mark.exhaustive
def test_deep_linking_and_links_that_were_copied_or_made_by_hand(platform, new_person):
    browser = new_person()
    assert "for instructors" in refusal(platform.launch(browser, "bo", choose=True))
    elsewhere = platform.launch(browser, "rhea", INSTRUCTOR, choose=True, back="https://a.example/")
    assert "not a registered address" in refusal(elsewhere)
    page = platform.launch(browser, "rhea", INSTRUCTOR, choose=True)
    assert f"form-action 'self' {platform.url};" in page.headers["content-security-policy"]
    chosen, cancelled = re.findall(r'name="JWT" value="(.*?)"', page.text)
    assert platform.validate_deeplinking_resp({"JWT": cancelled}) == []
    (item,) = platform.validate_deeplinking_resp({"JWT": chosen})
    assert (item["title"], item["lineItem"]["scoreMaximum"]) == ("Week 1", 200)
    claims = platform.tool_validate_and_decode(chosen)
    named = "iss", "aud", f"{CLAIM}deployment_id", CLAIM.replace("lti/", "lti-dl/") + "data"
    assert [claims[name] for name in named] == ["judge", platform.url, "d1", "opaque"]

    def opens(link, **options):
        return platform.launch(browser, "bo", link=link, **options).headers["location"]

    assert opens("new", custom=item["custom"]).endswith("#assignment-1")
    assert opens("copied", custom=item["custom"] | {"assignment": "77"}).endswith("#assignment-1")
    assert opens("bare", column=True) == "/courses/1"
    page = platform.launch(browser, "rhea", INSTRUCTOR, link="bare", column=True)
    chosen = press(browser, page, "assignment", assignment="1")
    assert chosen.headers["location"] == "/teach/assignments/1"
    assert opens("bare", column=True).endswith("#assignment-1")


@pytest.mark.exhaustive
def test_the_roster_is_read_whole_and_only_from_the_platform(platform, course, site, new_person):
    def load():
        return course.teacher.post(f"{PAGE}/1/roster")

    def member(name, **more):
        return {"user_id": name, "roles": [LEARNER], "name": name.title(), **more}

    assert "no students" in refusal(load(), 400)
    platform.members = [
        *map(member, ("bo", "cy", "di")),
        member("gone", status="Inactive"),
        member("eve", roles=[INSTRUCTOR]),
        member("ada", lis_person_sourcedid="0401"),
    ]
    text = text_of(load())
    assert "has 4 students. Added: 3." in text
    assert "course system: Ada Quill." in text
    assert (platform.requests.count("/members"), platform.requests.count("/token")) == (4, 1)
    before = roles(site)
    assert before.keys() == {"Rhea Marsh", "Ada Quill", "王芳", "Bo", "Cy", "Di"}

    with running_platform(platform.tool) as stranger:
        for answer, cause in [
            ((302, {"Location": f"{stranger.url}/members"}), "not a registered address"),
            ((200, {}), "not what LTI prescribes"),
            ((500, {}), "answered 500"),
        ]:
            platform.answers["/members"] = answer
            assert cause in load().text
        del platform.answers["/members"]
        platform.url, own = stranger.url, platform.url  # for the link to the second page
        assert "not a registered address" in refusal(load())
        platform.url = own
        assert stranger.requests == []
    assert roles(site) == before

    del platform.members[0]
    assert "work kept: Bo." in text_of(load())
    assert "Bo" not in roles(site)
    platform.launch(new_person(), "bo")
    assert roles(site) == before
    course.teacher.post("/teach/people/5/active", active="no")
    assert "not in this course" in refusal(platform.launch(new_person(), "cy"))
    load()
    assert "Cy" not in roles(site)


def test_grades_are_sent_when_they_change_and_a_judge_error_is_no_zero(
    platform, course, new_person, workers
):
    bo, idle = new_person(), new_person()
    platform.launch(bo, "bo", **WEEK_1)
    platform.launch(idle, "idle", **WEEK_1)
    bo.judged(PARTLY_RIGHT)
    eventually(lambda: platform.points("bo") == [40])
    workers.failures = 100
    failed = bo.judged(RIGHT)
    run = failed["id"]
    assert failed["verdict"] == "JE"
    eventually(lambda: platform.points("bo") == [40, None])
    eventually(lambda: "No grade yet 1" in text_of(course.teacher.get(PAGE)))
    workers.failures = 0
    course.teacher.post("/teach/assignments/1/regrade")
    eventually(lambda: platform.points("bo") == [40, None, 100])
    sent = platform.scores["l1", "bo"]
    progress = [each["gradingProgress"] for each in sent]
    assert progress == ["FullyGraded", "PendingManual", "FullyGraded"]
    assert sent[-1]["scoreMaximum"] == 200

    course.amend(marking.RUBRIC)
    eventually(lambda: platform.points("bo")[3:] == [None])
    marking.save(course.teacher, f"{marking.HERE}/{run}", item="names")
    course.teacher.post(marking.HERE, released="yes")
    eventually(lambda: platform.points("bo")[3:] == [None, 108])
    assert sent[-1]["scoreMaximum"] == 210
    assert list(platform.scores) == [("l1", "bo")]


@on_both_databases
@pytest.mark.exhaustive
def test_the_queue_is_stored_and_retried_and_shown(platform, course, new_person, site):
    def decide(points):
        course.amend(f"overrides: [{{student: {id}, score: {points}, reason: oral}}]\n")

    def shown(text):
        eventually(lambda: text in text_of(course.teacher.get(PAGE)))

    path = "/columns/l1/scores"
    platform.launch(bo := new_person(), "bo", **WEEK_1)
    id, platform.answers[path] = who(bo), (503, {})
    decide(70)
    eventually(lambda: platform.requests.count(path) > 5)
    shown("Waiting 1")
    shown("Campus: it answered 503")
    with site.database() as db:
        assert db.scalar(select(Score.points).where(Score.due_at.is_not(None))) == 70
    platform.answers[path] = 302, {"Location": "/jwks"}  # a GET of that would succeed
    shown("Refused 1")
    del platform.answers[path]
    course.teacher.post(f"{PAGE}/1/grades/1")
    shown("Delivered 1")
    decide(0)
    eventually(lambda: platform.points("bo") == [70, 0])
    shown("Delivered 1")

    course.teacher.post(f"{PAGE}/1/grades/1", do="stop")
    course.teacher.post(f"{PAGE}/1/grades/1")
    eventually(lambda: platform.points("bo", "made") == [0])
    course.amend(f"excused: [{{student: {id}, reason: ill}}]\n")
    eventually(lambda: platform.points("bo", "made") == [0, None])
    course.teacher.post(f"{PAGE}/1/grades/1", do="stop")
    assert course.teacher.post(f"{PAGE}/1/grades/1").status_code == 303
    assert [each["label"] for each in platform.columns] == ["Week 1"]  # found, not made again


@pytest.mark.exhaustive
def test_keys_change_on_both_sides(platform, course, new_person):
    def published():
        found = new_person().get("/lti/jwks").json()["keys"]
        assert all(key.keys() == {"kty", "n", "e", "kid", "alg", "use"} for key in found)
        return [key["kid"] for key in found]

    def signer():
        page = platform.launch(new_person(), "rhea", INSTRUCTOR, choose=True)
        token = re.search(r'name="JWT" value="(.*?)"', page.text)[1]
        assert platform.validate_deeplinking_resp({"JWT": token})  # with the keys that it kept
        return jwt.get_unverified_header(token)["kid"]

    following, first = published()
    assert signer() == first
    assert platform.requests.count("/jwks") == 1
    course.teacher.post("/admin/lti/keys")
    platform.registration.use_key(0)
    assert signer() == following
    assert published()[1:] == [following, first]
    course.teacher.post("/admin/lti/keys")
    assert first not in published()


@pytest.mark.exhaustive
def test_only_a_registered_platform_may_frame_the_pages(platform, course, new_person):
    def framers():
        return course.ada.get("/").headers["content-security-policy"].split("frame-ancestors ")[1]

    def save(**changes):
        return course.teacher.post("/admin/lti", **platform.form | {"platform": "1"} | changes)

    assert framers() == platform.url
    for bad in ("https://*.example", "http://lms.example", "https://a.example;script-src", "lms"):
        assert "should be an address" in refusal(save(origins=bad), 400)
    assert "registered already" in refusal(save(platform=""), 400)
    save(origins="HTTPS://Canvas.example:443/courses")
    assert framers() == f"{platform.url} https://canvas.example"
    save(auth_url="", token_url="", jwks_url="")
    assert f"{platform.url}/mod/lti/certs.php" in course.teacher.get("/admin/lti").text
    save(disabled="on")
    assert framers() == "'none'"
    assert "no platform" in refusal(new_person().get(platform.login_url("bo")))
    save()
    platform.launch(new_person(), "bo", **WEEK_1)
    assert save(do="delete").status_code == 303
    assert "is not linked" in text_of(course.teacher.get(PAGE))


@pytest.mark.exhaustive
def test_in_a_frame_with_third_party_cookies_blocked(platform, tmp_path):
    require(program := shutil.which("chromium"), "Chromium is not on PATH")
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text('{"profile": {"cookie_controls_mode": 1}}')
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(tmp_path, executable_path=program)
        page, errors = browser.pages[0], []
        page.on("pageerror", lambda error: errors.append(str(error)))
        frame = page.frame_locator("iframe")

        page.goto(platform.frame_url(platform.login_url("rhea", INSTRUCTOR, choose=True)))
        frame.get_by_role("button", name="Add Week 1").click()
        custom = eventually(lambda: platform.items)[0]["custom"]

        page.goto(platform.frame_url(platform.login_url("bo", custom=custom, column=True)))
        frame.get_by_role("link", name="The double one").click()
        plain = "document.cookie = 'plain=1; SameSite=None; Secure'; document.cookie"
        frame.locator(".ace_content").click()
        assert "plain" not in page.frame("tool").evaluate(plain)  # so they are blocked
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(RIGHT)
        frame.get_by_role("button", name="Submit", exact=True).click()
        frame.locator("#panel").wait_for()
        eventually(lambda: platform.points("bo") == [100])

        # As in a browser that keeps no cookie at all in a frame.
        url = platform.login_url("cy", custom=custom)
        browser.clear_cookies()
        page.route("**/lti/launch", lambda route: (browser.clear_cookies(), route.continue_()))
        page.goto(platform.frame_url(url))
        with browser.expect_page() as opened:
            frame.get_by_role("button", name="Continue as Cy").click()
        opened.value.get_by_role("link", name="The double one").wait_for()
        browser.close()
    assert not errors


@pytest.mark.exhaustive
def test_no_owner_gets_into_an_account_that_launches_open(platform, course, new_person):
    owner, browser = course.teacher, new_person()
    owner.post("/admin/lti", **platform.form, platform="1", match_by="id")
    (link,) = links_in(owner.post("/teach/people", login="0403"))
    platform.launch(browser, "bo", id="0403")
    assert who(browser) == "0403"
    assert new_person().get(link).status_code == 404
    assert owner.post("/teach/people/4/link").status_code == 403
    assert owner.post("/teach/people/4", login="0403", email="me@example.edu").status_code == 403


@pytest.mark.exhaustive
def test_a_launch_as_staff_is_not_taken_for_a_student_who_has_a_password(
    platform, course, new_person
):
    course.teacher.post("/admin/lti", **platform.form, platform="1", match_by="id")
    page = platform.launch(new_person(), "prof", INSTRUCTOR, id="0401")
    assert "Sign in this once" in text_of(page)


@pytest.mark.exhaustive
def test_only_an_administrator_gives_an_account_to_another_launcher(platform, course, new_person):
    def claim(user):
        page = platform.launch(browser, user, id="0402")
        return press(browser, page, "password", login="0401", password=PASSWORD)

    browser = new_person()
    assert claim("eve").status_code == 303
    assert "someone else on Campus" in refusal(claim("ada"))
    assert "from Campus" in text_of(course.teacher.get("/admin/accounts/2"))
    course.teacher.post("/admin/accounts/2", forget="1")
    assert who(browser) is None
    assert claim("ada").status_code == 303
    platform.launch(browser, "eve")
    assert who(browser).startswith("lti-")


@pytest.mark.exhaustive
def test_a_platform_with_people_cannot_become_another(platform, course):
    other = platform.form | {"platform": "1", "issuer": "https://next-year.example"}
    assert "Register" in refusal(course.teacher.post("/admin/lti", **other), 400)
    other = platform.form | {"origins": "http://xn--0"}
    assert "should be an address" in refusal(course.teacher.post("/admin/lti", **other), 400)


@pytest.mark.exhaustive
def test_a_column_loses_another_assignments_grade_even_while_archiving(
    platform, course, new_person
):
    path, owner = "/columns/l1/scores", course.teacher
    platform.launch(bo := new_person(), "bo", **WEEK_1)
    course.amend(f"overrides: [{{student: {who(bo)}, score: 70, reason: oral}}]\n")
    eventually(lambda: platform.points("bo") == [70])
    owner.post("/teach/assignments", ("week2.yaml", "exercises: [double]"), open="on")
    platform.answers[path] = 503, {}
    platform.launch(bo, "bo", custom={"assignment": "2"}, column=True)
    eventually(lambda: platform.requests.count(path) > 1)
    owner.post("/courses/1/teach/settings/archived", archived="yes")
    del platform.answers[path]
    eventually(lambda: platform.points("bo") == [70, None])
