"""A course system on loopback. Its LTI is that of `lti1p3platform`, which is not our work."""

import contextlib
import functools
import html
import json
import re
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{ROLE}#Learner", f"{ROLE}#Instructor"


@functools.cache
def private_key(_number):
    return rsa.generate_private_key(65537, 2048)


def private_pem(number):
    form = pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()
    return private_key(number).private_bytes(*form).decode()


class _Registration(Registration):
    def use_key(self, number):
        """Already parsed, since parsing a private key takes longer than a launch."""
        form = pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
        self.set_platform_public_key(private_key(number).public_key().public_bytes(*form).decode())
        return self.set_platform_private_key(private_key(number))

    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class _Request(Request):
    def build_metadata(self, request):
        return request


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Grades(AssignmentsGradesService):
    def find_lineitems(self, resource_id=None):
        columns = self.platform_config.columns
        return {
            "content": [c for c in columns if c["resourceId"] == resource_id],
            "has_next": False,
        }

    def create_lineitem(self, creation_data):
        platform = self.platform_config
        platform.columns.append(creation_data | {"id": f"{platform.url}/columns/made"})
        return platform.columns[-1]

    def update_score(self, line_item_id, score):
        def second(each):  # as Moodle compares them
            return int(datetime.fromisoformat(each["timestamp"]).timestamp())

        earlier = self.platform_config.scores.setdefault((line_item_id, score["userId"]), [])
        if earlier and second(score) <= second(earlier[-1]):
            self.platform_config.errors.append(f"an old timestamp: {score}")
            return UpdateScoreStatus.OLD_TIMESTAMP
        earlier.append(score)
        return UpdateScoreStatus.SUCCESS

    find_lineitem = update_lineitem = delete_lineitem = get_results = None


class _Roster(NamesRoleProvisioningService):
    def get_member_data_page(self, page=1, limit=None):
        members = self.platform_config.members
        start = (page - 1) * limit
        return {"content": members[start : start + limit], "has_next": start + limit < len(members)}

    def get_context_by_id(self):
        return Context("c1", "CS1", "Programming")


class Platform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url, tool):
        self.url, self.tool = url, tool
        self.registration = self._registration = (
            _Registration()
            .use_key("platform")
            .set_iss(url)
            .set_client_id("judge")
            .set_deployment_id("d1")
            .set_oidc_login_url(f"{tool}/lti/login")
            .set_launch_url(f"{tool}/lti/launch")
            .set_deeplink_launch_url(f"{tool}/lti/launch")
            .set_tool_key_set_url(f"{tool}/lti/jwks")
        )
        self.members, self.columns, self.scores, self.items = [], [], {}, None
        self.requests, self.errors, self._launches = [], [], []
        self.answers = {}  # by path: a status and headers to give in place of the real answer

    def get_registration_by_params(self):
        return self.registration

    @property
    def form(self):
        """What an administrator enters on the judge."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "jwks")}
        return {
            "name": "Campus",
            "issuer": self.url,
            "client_id": "judge",
            "deployments": "d1",
        } | urls

    def login_url(self, user, role=LEARNER, **options):
        self._launches.append({"user": user, "role": role, **options})
        login = _Login(None, self)
        login.set_lti_message_hint(str(len(self._launches)))
        return login.initiate_login(user)

    def authorize(self, query):
        """The form that a browser then posts to the tool."""
        assert query["redirect_uri"] == f"{self.tool}/lti/launch"
        fixed = [query[name] for name in ("scope", "response_type", "response_mode", "prompt")]
        assert fixed == ["openid", "id_token", "form_post", "none"]
        wanted = self._launches[int(query["lti_message_hint"]) - 1]
        assert query["login_hint"] == wanted["user"]
        return self._launch(_Launch(_Request({"get_data": query}), self), **wanted)

    def _launch(self, launch, user, role, context="c1", link="l1", claims=None, **more):
        launch.set_user_data(user, role.split(), user.title(), more.get("email"))
        launch.set_launch_context_claim(context, context_title="Programming")
        launch.set_nrps(f"{self.url}/members?limit=2")
        column = more.get("column") and f"{self.url}/columns/{link}?type_id=1"
        launch.set_ags(f"{self.url}/columns", column)
        if more.get("choose"):
            launch.set_dl(more.get("back", f"{self.url}/chosen"), extra_data="opaque")
        else:
            launch.set_resource_link_claim(link)
            launch.set_custom_parameters_claim(more.get("custom", {}))
        launch.set_extra_claims({f"{CLAIM}lis": {"person_sourcedid": more.get("id")}})
        launch.set_extra_claims(claims or {})
        launch.set_id_token_expiration(more.get("seconds", 300))
        return launch.lti_launch()

    def begin(self, person, user, role=LEARNER, **options):
        answer = person.get(self.login_url(user, role, **options))
        assert answer.status_code == 302, answer.text
        assert answer.headers["location"].startswith(f"{self.url}/auth?")
        return self.authorize(dict(parse_qsl(urlsplit(answer.headers["location"]).query)))

    def launch(self, person, user, role=LEARNER, **options):
        return post(person, "/lti/launch", self.begin(person, user, role, **options))

    def points(self, user, column="l1"):
        return [each.get("scoreGiven") for each in list(self.scores.get((column, user), []))]

    def answer(self, method, path, query, headers, body):
        """A status, headers, and JSON or a page."""
        self.requests.append(path)
        if path in self.answers:
            return *self.answers[path], "{}"
        form = dict(parse_qsl(body))
        match path:
            case "/course":
                frame = '<iframe name="tool" width="1200" height="800" src="{}"></iframe>'
                return 200, {}, frame.format(html.escape(query["frame"]))
            case "/auth":
                fields = self.authorize(query)
                inputs = "".join(f'<input name="{k}" value="{v}">' for k, v in fields.items())
                page = f'<form method="post" action="{fields["launch_url"]}">{inputs}</form>'
                return 200, {}, page + "<script>document.forms[0].submit()</script>"
            case "/jwks":
                return 200, {}, self.get_jwks()
            case "/token":
                claims = self.tool_validate_and_decode(form["client_assertion"])
                named = [claims[name] for name in ("iss", "sub", "aud")]
                assert named == ["judge", "judge", f"{self.url}/token"]
                return 200, {}, self.get_access_token(form)
            case "/chosen":
                self.items = self.validate_deeplinking_resp(form)
                return 200, {}, "Chosen"
        query = {k: int(v) if k in ("page", "limit") else v for k, v in query.items()}
        sent = {"method": method, "get_data": query, "headers": headers}
        return self._service(path, _Request(sent | {"json": body and json.loads(body)}))

    def _service(self, path, request):
        if path == "/members":
            roster = _Roster(request, self, self.url + path)
            answer = roster.handle_resp(roster.handle_get_members)
            following = answer.result.pop("next", None)
            links = {"Link": generate_next_link(following)} if following else {}
            return answer.code, links, answer.result
        grades = _Grades(request, self, f"{self.url}/columns")
        if path == "/columns" and request.method == "GET":
            return 200, {}, grades.handle_get_lineitems().result["content"]
        if path == "/columns":
            return 201, {}, grades.handle_create_lineitem().result
        assert request.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
        column = re.fullmatch(r"/columns/(\w+)/scores", path)[1]
        assert column == "made" or request.get_data == {"type_id": "1"}
        return grades.handle_resp(grades.handle_update_score, line_item_id=column).code, {}, ""

    def frame_url(self, url):
        return f"{self.url}/course?{urlencode({'frame': url})}"


def post(person, path, fields, **headers):
    return person.http.post(path, data=fields, headers=headers, follow_redirects=False)


def press(person, page, do, **fields):
    """A button on one of a launch's pages."""
    ticket = re.search(r'name="ticket" value="(\w+)"', page.text)[1]
    return post(person, "/lti/continue", {"ticket": ticket, "do": do, **fields})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        platform, url = self.server.platform, httpx.URL(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        try:
            answer = platform.answer(self.command, url.path, dict(url.params), self.headers, body)
        except Exception as error:
            platform.errors.append(f"{url.path}: {error!r}")
            answer = 500, {}, ""
        status, headers, content = answer
        self.send_response(status)
        kind = "text/html" if isinstance(content, str) else "application/json"
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def running_platform(tool):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.platform = Platform(url=f"http://127.0.0.1:{server.server_port}", tool=tool)
        server.platform.answers["/favicon.ico"] = 404, {}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.platform
        finally:
            server.shutdown()
    assert not server.platform.errors
