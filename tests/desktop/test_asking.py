"""What is asked of a Wayland portal, and what is made of its answers."""

import json
from pathlib import Path

import pytest

from assistant.desktop import Consent, DesktopError
from assistant.desktop.protocols import MouseTakenError
from assistant.desktop.wayland.asking import ask
from assistant.desktop.wayland.portal import Answer
from assistant.store import ConsentFile

OLD, NEW = "0f8fad5b-d9cb-469f-a165-70867728950e", "7c9e6679-7425-40de-944b-e07fc1f90ae7"
RELEASED = Path(__file__).parents[2] / "fixtures" / "consents" / "version-1.json"
GRANTED = {"devices": 2, "streams": [(44, {"size": ("(ii)", (8, 6))})], "restore_token": NEW}


class PaperPortal:
    def __init__(self, started=GRANTED, **properties):
        self._started, self.options = started, {}
        kinds = ("AvailableCursorModes", "AvailableSourceTypes", "AvailableDeviceTypes")
        self._properties = dict.fromkeys(kinds, 7) | {"version": 5} | properties

    def number(self, interface, name):
        return self._properties[name]

    def new_token(self):
        return "token"

    def request(self, interface, method, *arguments, options, waiting):
        self.options[method] = {name: value for name, (_, value) in options.items()}
        if method == "Start":
            return Answer(self._started is not None, self._started or {})
        return Answer(True, {"session_handle": "/session"})


@pytest.fixture
def consent(assistant_home):
    (assistant_home / "consents.json").write_bytes(RELEASED.read_bytes())
    file = ConsentFile(pytest.fail)
    return Consent(recall=file.recall, remember=file.remember)


@pytest.mark.parametrize(
    ("for_mouse", "method", "tokens"),
    [(False, "SelectSources", (NEW, OLD)), (True, "SelectDevices", (OLD, NEW))],
)
def test_a_consent_is_recalled_and_its_next_token_kept(consent, for_mouse, method, tokens):
    portal = PaperPortal()
    ask(portal, consent, for_mouse=for_mouse)
    recalled = {m: o["restore_token"] for m, o in portal.options.items() if "restore_token" in o}
    assert recalled == {method: OLD}
    assert (consent.recall("screen"), consent.recall("mouse")) == tokens


def test_hints_never_ask_for_the_mouse_and_play_never_for_the_keyboard(consent):
    for for_mouse, devices in ((False, None), (True, 2)):
        ask(portal := PaperPortal(), consent, for_mouse=for_mouse)
        assert portal.options.get("SelectDevices", {}).get("types") == devices


def test_an_old_portal_is_not_asked_to_remember(consent):
    ask(portal := PaperPortal(version=1), consent, for_mouse=True)
    assert (portal.options["SelectDevices"], consent.recall("mouse")) == ({"types": 2}, OLD)


@pytest.mark.parametrize(
    ("portal", "for_mouse", "kind", "words"),
    [
        (PaperPortal(None), False, DesktopError, "screen was not shared"),
        (PaperPortal({"streams": []}), False, DesktopError, "screen was not shared"),
        (PaperPortal(None), True, MouseTakenError, "mouse was not shared"),
        (PaperPortal(GRANTED | {"devices": 0}), True, MouseTakenError, "remote interaction"),
        (PaperPortal(AvailableSourceTypes=0), False, DesktopError, "install pipewire"),
        (PaperPortal(AvailableDeviceTypes=0), True, MouseTakenError, "follow the hints by hand"),
        (PaperPortal(AvailableCursorModes=3), True, MouseTakenError, "tells where it is"),
    ],
)
def test_a_refusal_or_a_missing_part_is_explained(consent, portal, for_mouse, kind, words):
    with pytest.raises(kind, match=words):
        ask(portal, consent, for_mouse=for_mouse)


@pytest.mark.parametrize("text", ["", "[]", "\0", '{"version": 1, "tokens": {"screen": "x"}}'])
def test_a_damaged_file_costs_only_a_dialog(consent, assistant_home, text):
    (assistant_home / "consents.json").write_text(text)
    assert consent.recall("screen") is None
    consent.remember("screen", NEW)
    assert consent.recall("screen") == NEW


def test_a_token_need_not_be_a_uuid(consent):
    consent.remember("screen", "k3Zq_8vTn0Yw1Lr5aB_xQg")
    assert consent.recall("screen") == "k3Zq_8vTn0Yw1Lr5aB_xQg"


def test_the_file_of_a_later_release_is_left_alone(consent, assistant_home):
    later = json.dumps({"version": 2, "grants": []})
    (assistant_home / "consents.json").write_text(later)
    consent.remember("screen", NEW)
    assert (assistant_home / "consents.json").read_text() == later
