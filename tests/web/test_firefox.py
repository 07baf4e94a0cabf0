"""A student's main path in Firefox as Debian ships it, through Mozilla's own driver."""

import shutil
import subprocess

import pytest

from tests.support import eventually, require, write_tree
from tests.web.browsing import running  # noqa: F401
from tests.web.harness import PASSWORD

pytestmark = pytest.mark.exhaustive

# Any free port, and no name is looked up, so that Firefox reaches nothing but the test's server.
PREFERENCES = """\
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
"""


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr")
    require(program, "Firefox is not on PATH; on Debian, apt install firefox-esr")
    from marionette_driver.marionette import Marionette

    port = write_tree(tmp_path, {"user.js": PREFERENCES}) / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            number = eventually(lambda: port.exists() and port.read_text())
            driver = Marionette("127.0.0.1", int(number))
            driver.start_session()
            driver.timeout.implicit = 180
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_from_signing_in_to_a_right_answer(firefox, running):  # noqa: F811
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def type_in(code):
        find(".ace_scroller").click()
        keys = firefox.actions.sequence("key", "keyboard")
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(code).perform()

    firefox.navigate(f"{running.url}/assignments/1/double")
    find("[name=login]").send_keys("0401")
    find("[name=password]").send_keys(PASSWORD + Keys.ENTER)
    type_in("print(int(input()) * )")
    firefox.refresh()
    find("button[value=samples]").click()
    find(".verdict.CE")
    assert find(".ace_gutter-cell.ace_error").text == "1"
    type_in("print(int(input()) * 2)")
    find("button[value=submit]").click()
    find(".verdict.AC")
    assert "You have 100 of 100 points." in find("#stakes").text
    find("#sign-out button").click()
    find("[name=password]")
    assert firefox.execute_script("return window.localStorage.length") == 0
