"""Putting a step's English message into Korean, for the pages and the workbooks.

The files beside this map a sentence to its Korean, with `{}` for each value. An unlisted one stays as it is.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

# A stop inside a quotation does not end the sentence.
SENTENCE = re.compile(r"(?=\S)(?:“[^“”]*”|[^.?]|[.?](?!\s))*[.?]?")
LONGEST_SENTENCE = 400
# An image's address, in which each Korean letter takes nine characters, can outgrow that limit by itself.
_FINAL_ADDRESS = re.compile(r"(?<= https://)[!-~]+$|(?<= http://)[!-~]+$")


@cache
def translations() -> dict[str, str]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return {key: text for path in paths for key, text in tomllib.loads(path.read_text("utf-8")).items()}


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """The most exact first."""
    pairs = sorted(translations().items(), key=lambda pair: -len(pair[0].replace("{}", "")))
    return [
        (re.compile("(.+?)".join(map(re.escape, english.split("{}")))), korean) for english, korean in pairs
    ]


def relay(message: str, language: str) -> str:
    return in_korean(message) if language == "ko" else message


def in_korean(message: str) -> str:
    if len(message) > LONGEST_SENTENCE and (address := _FINAL_ADDRESS.search(message)):
        short = message[: address.start()]
        if (korean := in_korean(short)).endswith("://"):
            return korean + address[0]
    # A phrase has no final stop, but a name inside it may have one.
    if not message.endswith((".", "?")) and (phrase := _sentence_in_korean(message)) != message:
        return phrase
    return " ".join(map(_sentence_in_korean, SENTENCE.findall(message)))


def _sentence_in_korean(sentence: str) -> str:
    for pattern, korean in _patterns() if len(sentence) <= LONGEST_SENTENCE else ():
        if found := pattern.fullmatch(sentence):
            return korean.format(*map(_sentence_in_korean, found.groups()))
    return sentence
