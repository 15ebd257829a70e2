import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from crawlers.records.crawl import Outcome
from ipsomun.relayed.korean import in_korean, translations
from ipsomun.steps.corrections import VERDICTS
from ipsomun.steps.imports import KINDS
from ipsomun.web import language
from ipsomun.web.host import DAGS
from ipsomun.web.language import Wording, catalogue
from ipsomun.web.pages.ranking import DOWNLOADED
from ipsomun.web.pages.runs import STATES
from scoring.campaigns.wording import sentences
from tests.web.hosting import Browser, text_of

WEB = Path(language.__file__).parent
ROOT = WEB.parents[1]
SOURCE = "\n".join(path.read_text() for suffix in ("py", "html") for path in WEB.rglob(f"*.{suffix}"))
SECTIONS = {key.split(".")[0] for key in catalogue()}


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_entry_is_in_both_languages_with_the_same_blanks():
    for key, (english, korean) in catalogue().items():
        assert english and korean and blanks(english) == blanks(korean), key
        assert re.search("[가-힣]", english + korean), key


def test_every_key_that_the_code_names_exists():
    asked = set(re.findall(r"""(?:\bt|self|Refusal)\((?:\d+, )?["'](\w+\.\w*[a-z])["']""", SOURCE))
    quoted = set(re.findall(r"""(?<!extends )(?<!include )(?<!import )["'](\w+\.\w*[a-z])["']""", SOURCE))
    asked |= {key for key in quoted if key.split(".")[0] in SECTIONS}
    asked |= {f"done.{name}" for name in re.findall(r'done="(\w+)"', SOURCE)}
    assert len(asked) > 200
    of_campaigns = set(re.findall(r'\bword\("([\w.]*[a-z])"\)', SOURCE))
    assert of_campaigns - set(sentences()) == set()
    assert asked - of_campaigns - set(catalogue()) == set()


@pytest.mark.parametrize(
    ("section", "codes"),
    [
        ("verdict", VERDICTS),
        ("import_kind", KINDS),
        ("dag", DAGS),
        ("run_state", STATES),
        ("column", DOWNLOADED),
        ("health_state", set(Outcome) - {Outcome.FINISHED}),
    ],
)
def test_every_stored_code_has_words(section, codes):
    assert {f"{section}.{code}" for code in codes} - set(catalogue()) == set()


def test_every_relayed_sentence_is_still_one_that_a_step_writes():
    paths = [path for name in ("ipsomun", "crawlers", "scoring") for path in (ROOT / name).rglob("*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text())))
    written = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant)).lower()
    # Steps join some sentences from parts, so a sentence counts as written if most of its word pairs are.
    pairs = {english: re.findall(r"(?=\b([a-z`']+ [a-z`']+))", english.lower()) for english in translations()}
    found = {english: [pair in written for pair in own] for english, own in pairs.items()}
    assert [english for english, marks in found.items() if sum(marks) < 0.7 * len(marks)] == []


def test_every_relayed_sentence_can_be_filled():
    for english in translations():
        assert re.search("[가-힣]", in_korean(english.replace("{}", "7"))), english


def test_a_message_is_relayed_sentence_by_sentence():
    message = "There is no product named {0}. Did you mean 이어폰? A sentence of tomorrow."
    assert in_korean(message) == "{0} 제품이 없습니다. 혹시 '이어폰' 아닌가요? A sentence of tomorrow."
    quoted = "Words at the end (character 9): “끝. It is empty. 협찬”"
    assert in_korean(quoted) == "본문 끝부분 (9번째 글자): “끝. It is empty. 협찬”"
    assert Wording("en").relay(message) == message


def test_evidence_is_relayed_however_long_the_images_address():
    address = "https://postfiles.pstatic.net/" + "%ED%98%91" * 60 + ".png?type=w966"
    read = f"OCR of the image at the end: “협찬. 받음” {address}"
    assert in_korean(read) == f"본문 끝부분 이미지에서 읽은 글자: “협찬. 받음” {address}"
    failed = f"Could not read the sticker at the start (not an image, or a damaged one): {address}"
    assert not re.search("[a-z]", in_korean(failed).removesuffix(address))


def test_the_language_follows_the_browser_until_one_is_chosen(workspace):
    assert "No products yet" in text_of(Browser(workspace, language="en-US,en").get("/"))
    browser = Browser(workspace, language="ko-KR,ko;q=0.9,en;q=0.8")
    assert "아직 제품이 없습니다" in text_of(browser.get("/"))
    browser.get("/health", lang="en")
    assert "No products yet" in text_of(browser.get("/"))
