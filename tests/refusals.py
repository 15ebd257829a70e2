"""Reading messages as their readers do."""

import re
from contextlib import contextmanager

import pytest

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Wording

english = Wording("en", at_terminal=True)
korean = Wording("ko", at_terminal=True)
korean_page = Wording("ko")

HANGUL = re.compile("[가-힣]")
_COMMAND = re.compile(r"`[^`]*`|\bipsomun( [a-z-]+)+")
_ENGLISH_WORDS = re.compile(r"(?<![\w/.=-])[A-Za-z][a-z']*( [a-z']+){2,}(?![\w/=-])")
TERMINAL_TALK = re.compile(r"`|(?<![\w-])--[a-z]|\bipsomun[ .][a-z]|IPSOMUN_|\b[a-z]+(_[a-z]+)+\b")


def assert_korean(text):
    """Names, formats and commands may be Latin, but three English words in a row are a sentence."""
    assert HANGUL.search(text), text
    assert not _ENGLISH_WORDS.search(_COMMAND.sub("", text)), text


@contextmanager
def refusal(pattern, kind=EXPLAINED_ERRORS):
    """Like `pytest.raises(match=...)`, on the English message. It must also be sayable in Korean."""
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, english(caught.value.note)), english(caught.value.note)
    assert HANGUL.search(korean(caught.value.note))
