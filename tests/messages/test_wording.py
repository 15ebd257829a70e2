import json

import pytest

from ipsomun.messages.particles import particle_after
from ipsomun.messages.wording import Wording
from scoring.notes import Note
from tests.refusals import english, korean
from tests.web.hosting import Browser, text_of


@pytest.mark.parametrize("name", ["Dr. Jart 크림", "{0} {name}", "It is empty.", "common.error"])
def test_a_value_is_never_translated_or_formatted(name):
    assert korean("common.did_you_mean", name=name) == f"혹시 ‘{name}’ 아닌가요?"


def test_notes_nest_and_survive_json():
    note = Note(
        "common.sentences",
        notes=[Note("common.text", text="가."), None, Note("common.did_you_mean", name="A")],
    )
    assert english(json.loads(json.dumps(note))) == "가. Did you mean A?"


def test_lists_and_unknown_figures():
    assert (
        Wording("ko").format("{0:or} / {0} / {1:,.0f}", ["a", "b", "c"], None) == "a, b 또는 c / a, b, c / –"
    )


@pytest.mark.parametrize(
    ("word", "particle", "expected"),
    [
        ("우산", "을", "을"),
        ("세제", "을", "를"),
        ("‘세제’", "은", "는"),
        ("오르골", "으로", "로"),
        ("우산", "으로", "으로"),
        ("갤럭시 22", "이", "가"),
        ("Jart", "과", "와"),
        ("'likes'", "은", "는"),
        ("iPhone", "을", "을"),
        ("MacBook", "이", "이"),
        ("Apple", "으로", "로"),
        ("VR", "은", "은"),
        ("SSD", "을", "를"),
        ("a.csv", "을", "를"),
        ("傘", "과", "과(와)"),
        ("", "으로", "(으)로"),
    ],
)
def test_a_particle_follows_the_last_sound(word, particle, expected):
    assert particle_after(word, particle) == expected


def test_the_language_follows_the_browser_until_one_is_chosen(workspace):
    assert "No products yet" in text_of(Browser(workspace, language="en-US,en").get("/"))
    browser = Browser(workspace, language="ko-KR,ko;q=0.9,en;q=0.8")
    assert "아직 제품이 없습니다" in text_of(browser.get("/"))
    browser.get("/health", lang="en")
    assert "No products yet" in text_of(browser.get("/"))
