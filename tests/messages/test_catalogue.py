"""The catalogue against the code: no message lacks Korean, a value or a use."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file

from ipsomun.messages.entries import AT_TERMINAL, CATALOGUE, FEATURES, entries_of
from tests.refusals import HANGUL, TERMINAL_TALK, assert_korean

ROOT = Path(__file__).parents[2]
FOLDERS = ("ipsomun", "crawlers", "scoring", "dags", "plugins", "research")
MODULES = [path for name in FOLDERS for path in sorted((ROOT / name).rglob("*.py"))]
TEMPLATES = sorted((ROOT / "ipsomun").rglob("*.html"))
ENTRIES = {code: entry for feature in sorted(FEATURES) for code, entry in entries_of(feature).items()}
CODES = {code.removesuffix(AT_TERMINAL) for code in ENTRIES}
TAKE_A_CODE = {
    "Note",
    "UserError",
    "InputError",
    "ScoringError",
    "Refusal",
    "note",
    "tell",
    "wording",
    "say",
    "t",
}
ONLY_COMMANDS_RUN = ("ipsomun/cli/", "ipsomun/demo/", "ipsomun/scheduling/", "research/")
by_feature = pytest.mark.parametrize("feature", sorted(FEATURES))


def blanks(text):
    return {re.match(r"\w+", name)[0] for _, name, _, _ in Formatter().parse(text) if name}


def prose(text):
    return "".join(literal + ("0" if name else "") for literal, name, _, _ in Formatter().parse(text))


def calls(path):
    return (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call))


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def faults_of_call(call, path):
    first = next((each for each in call.args if not isinstance(getattr(each, "value", None), int)), None)
    if isinstance(first, ast.JoinedStr) and any(
        " " in getattr(p, "value", "") for p in first.values if isinstance(p, ast.Constant)
    ):
        yield "is a sentence, not a code"
    if not isinstance(first, ast.Constant) or not isinstance(code := first.value, str):
        return
    if "." not in code and " " not in code:
        # A stored code, which `Wording.term` looks up in its feature's section.
        if not any(known.endswith(f".{code}") for known in CODES):
            yield f"{code} is in no section of the catalogue"
    elif code not in CODES:
        yield f"{code[:40]} is not in the catalogue"
    else:
        if code not in ENTRIES and not str(path.relative_to(ROOT)).startswith(ONLY_COMMANDS_RUN):
            yield f"{code} has no wording for pages"
        given = {keyword.arg for keyword in call.keywords}
        for entry in filter(None, (ENTRIES.get(code), ENTRIES.get(code + AT_TERMINAL))):
            if None not in given and (missing := blanks(entry.english_plural) - given):
                yield f"{code} is not given {missing}"


@by_feature
def test_every_message_has_korean_with_the_same_values(feature):
    for code, entry in entries_of(feature).items():
        assert code.startswith(f"{feature}.")
        assert entry.korean, code
        assert blanks(entry.english_plural) == blanks(entry.korean) >= blanks(entry.english), code
        if re.search(r"\b[a-z]{3,}\b", prose(entry.english)) and not HANGUL.search(entry.english):
            assert_korean(prose(entry.korean))


@by_feature
def test_no_code_stands_twice(feature):
    written = Counter(
        re.findall(r'^msgctxt "(.*)"$', (CATALOGUE / f"{feature}.po").read_text(), re.MULTILINE)
    )
    assert [code for code, times in written.items() if times > 1] == []
    assert set(written) == set(entries_of(feature))


@by_feature
def test_no_page_names_a_command_a_flag_or_a_code_name(feature):
    for_pages = {code: entry for code, entry in entries_of(feature).items() if not code.endswith(AT_TERMINAL)}
    assert [code for code, entry in for_pages.items() if TERMINAL_TALK.search(prose(" ".join(entry)))] == []


def test_the_code_gives_known_codes_with_their_values():
    faults = [
        f"{path.relative_to(ROOT)}:{call.lineno}: {fault}"
        for path in MODULES
        for call in calls(path)
        if name_of(call) in TAKE_A_CODE
        for fault in faults_of_call(call, path)
    ]
    assert not faults, "\n".join(faults)


def test_progress_is_logged_as_notes():
    sentences = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for path in MODULES
        for call in calls(path)
        if name_of(call) in ("info", "warning", "error")
        and getattr(getattr(call.func, "value", None), "id", "") == "log"
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert not sentences, "\n".join(sentences)


def test_the_templates_name_known_codes():
    found = [
        (path.name, line, code)
        for path in TEMPLATES
        for line, code, *_ in extract_from_file(
            "jinja2.ext:babel_extract", path, {"t": (1,)}, options={"silent": "false"}
        )
    ]
    assert len(found) > 200
    assert [place for place in found if place[2] not in ENTRIES] == []


@by_feature
def test_every_message_is_used(feature):
    source = "\n".join(path.read_text() for path in MODULES + TEMPLATES)
    named = set(re.findall(rf"""["']({feature}\.[\w.-]*)["'{{]""", source))
    sections = tuple(f"{name.rstrip('.')}." for name in named if name != f"{feature}.")
    beginnings = tuple(name for name in named if name.endswith("_"))
    codes = {code.removesuffix(AT_TERMINAL) for code in entries_of(feature)}
    assert sorted(code for code in codes - named if not code.startswith(sections + beginnings)) == []
