"""Cleaning reviews and tweets. Stop words stay, since they carry polarity."""

import html
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scoring.text.morphemes import LONGEST_TEXT
from scoring.text.normalise import content_key, squeezed

LANGUAGES = ("ko", "en", "zh")

_LINK_OR_MENTION = r"https?://[!-~]+|www\.[!-~]+|@[A-Za-z0-9_]+"
_RETWEET = re.compile(r"\s*RT:? @\w+")
_LINK = re.compile(r"https?://[!-~]+")
_HASHTAG = re.compile(r"#(\w+)")
_HASHTAG_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\dA-Za-z_]+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_CONTRACTION = re.compile(r"(?ia)\b(?:[a-z]+n't|[a-z]+'(?:re|m|ll|ve|d)|(?:it|that|there|what|he|she)'s)\b")
_WHOLE_CONTRACTIONS = {"won't": "will not", "can't": "can not", "shan't": "shall not", "ain't": "is not"}
_ENDINGS = {"t": "not", "re": "are", "m": "am", "ll": "will", "ve": "have", "d": "would", "s": "is"}


def is_retweet(text: str) -> bool:
    return bool(_RETWEET.match(text))


def repeat_key(text: str) -> int:
    """Equal for texts that differ only in links, spacing or letter case."""
    return content_key(squeezed(_LINK.sub("", text)))


def languages_of(texts: pa.Array) -> np.ndarray:
    """Of `LANGUAGES`, by script. A Hangul syllable or Han character weighs as much as four Latin letters."""
    languages = np.full(len(texts), "en")
    rows = np.flatnonzero(~np.asarray(pc.string_is_ascii(texts)))
    mixed = texts.take(rows)
    sizes = [
        weight * np.asarray(pc.utf8_length(pc.replace_substring_regex(mixed, f"[^{letters}]+", "")))
        for letters, weight in (("가-힣", 4), ("A-Za-z", 1), ("一-鿿", 3.9))
    ]
    languages[rows] = np.array(LANGUAGES)[np.argmax(sizes, axis=0)]
    return languages


def cleaned(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray]:
    """The texts without links and mentions and with hashtags as words, and the language of each.

    In English, emoji and contractions are spelt out too.
    """
    array = pa.array([text[:LONGEST_TEXT] for text in texts], pa.string())
    array = _rewritten(array, _holds(array, "&"), html.unescape)
    array = pc.replace_substring_regex(array, _LINK_OR_MENTION, " ")
    array = _rewritten(array, _holds(array, "#"), lambda text: _HASHTAG.sub(_hashtag_as_words, text))
    languages = languages_of(array)
    is_english = languages == "en"
    has_symbols = is_english & ~np.asarray(pc.string_is_ascii(array))
    array = _rewritten(array, has_symbols, lambda text: _NOT_ASCII.sub(lambda run: _spelt(run[0]), text))
    return _rewritten(array, is_english & _holds(array, "'"), _uncontracted), languages


def _holds(texts: pa.Array, character: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(texts, character))


def _rewritten(texts: pa.Array, is_chosen: np.ndarray, rewrite: Callable[[str], str]) -> pa.Array:
    """Python sees only the few texts that need it."""
    rewritten = [rewrite(text) for text in texts.filter(is_chosen).to_pylist()]
    return pc.replace_with_mask(texts, pa.array(is_chosen, pa.bool_()), pa.array(rewritten, pa.string()))


@lru_cache(maxsize=10_000)
def _spelt(symbols: str) -> str:
    import emoji

    return emoji.demojize(symbols.replace("’", "'"), delimiters=(" ", " ")).replace("_", " ")


def _uncontracted(text: str) -> str:
    return " ".join([_expanded(word) if "'" in word else word for word in text.split(" ")])


@lru_cache(maxsize=10_000)
def _expanded(word: str) -> str:
    def expand(contraction: re.Match[str]) -> str:
        stem, ending = contraction[0].split("'")
        regular = f"{stem[:-1] if ending in 'tT' else stem} {_ENDINGS[ending.lower()]}"
        return _WHOLE_CONTRACTIONS.get(contraction[0].lower(), regular)

    return _CONTRACTION.sub(expand, word)


def _hashtag_as_words(hashtag: re.Match[str]) -> str:
    return " " + " ".join(map(_parted, _HASHTAG_WORD.findall(hashtag[1])))


@lru_cache(maxsize=10_000)
def _parted(word: str) -> str:
    """`badservice` is two words, if it is not one itself."""
    if not (word.isascii() and 6 <= len(word) <= 30) or _is_word(word):
        return word
    cuts = [cut for cut in range(3, len(word) - 2) if _is_word(word[:cut]) and _is_word(word[cut:])]
    cut = min(cuts, key=lambda cut: abs(2 * cut - len(word)), default=0)
    return f"{word[:cut]} {word[cut:]}".strip()


def _is_word(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word.lower(), "en")
