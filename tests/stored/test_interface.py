"""Every released command, option and Python name is still there, and is called as it was."""

import json
import re

import pytest

import grader
from grader.feedback.jailed import feedback_kit
from grader.locale import translate
from tests.stored import surface
from tests.stored.release import broken, stored

pytestmark = pytest.mark.quick

RELEASED = stored("interface.json")


def test_every_command_keeps_its_options():
    today = surface.commands()
    for command, options in RELEASED["commands"].items():
        assert command in today
        for spelling, traits in options.items():
            assert set(traits) <= set(today[command].get(spelling, ())), f"{command} {spelling}"
        for spelling in today[command].keys() - options.keys():
            assert "optional" in today[command][spelling], f"{command} {spelling}"


@pytest.mark.parametrize(("part", "module"), [("python", grader), ("feedback_kit", feedback_kit)])
def test_every_name_keeps_its_signature(part, module):
    released = RELEASED[part]
    today = surface.names({name: getattr(module, name) for name in released if "." not in name})
    for name, old in released.items():
        new = today[name]
        if isinstance(old, str):
            assert new == old, name
        else:
            assert new[: len(old)] == old, name
            required = [each for each in new[len(old) :] if re.fullmatch(r"(\*, )?\w+", each)]
            assert required == [], name


def test_feedback_kit_gives_the_same_values():
    released = stored("feedback_kit.json")
    today = {call: eval(call, dict(vars(feedback_kit))) for call in released}
    # The kit's own sentences are now messages, whose Chinese is looked up outside the sandbox.
    for call, value in today.items():
        if call.startswith("say_what_is_absent") and value:
            value["zh"] = translate(value["en"], "zh")
    assert broken(released, json.loads(json.dumps(today))) == []
