"""Korean morphemes and sentences for a batch of texts, as arrays.

MeCab is most of the cost of a night, so each text is parsed once and every count and model works on the
result. Python runs once for each distinct morpheme in a batch, never once for each token.
"""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import mecab_ko
import numpy as np

from scoring.text.normalise import readable

LONGEST_TEXT = 100_000
FEW_CHARACTERS = 20_000
_FORMAT = ["-O", "", "-F", "%pS%m\x1e%f[0]\x1e%f[7]\x1f", "-U", "%pS%m\x1e%f[0]\x1e\x1f", "-E", ""]
_CONTROLS = re.compile("[\x01-\x09\x0b-\x1f]")
# MeCab's time grows with the square of a run of letters that it does not know.
_LONG_RUN = re.compile(r"(?<!\S)\S{400,}")
_SPOKEN_ENDINGS = ("요", "니다", "죠", "용", "니당", "네", "답니다", "구나")
# The distinct lines of MeCab's output, each token's place among them, and each text's number of tokens.
_Encoded = tuple[list[str], np.ndarray, np.ndarray]


class Morpheme(NamedTuple):
    """`gap` is the white space before it; `stem` is the first part of a contracted form (예뻤 -> 예쁘)."""

    surface: str
    tag: str
    stem: str
    gap: str

    @property
    def is_symbol(self) -> bool:
        return self.tag[0] == "S" and self.tag not in ("SL", "SH", "SN")


@dataclass(frozen=True)
class Tokens:
    """Text `i` is `vocabulary[j]` for `j` in `ids[text_starts[i] : text_starts[i + 1]]`."""

    vocabulary: list[Morpheme]
    ids: np.ndarray
    text_starts: np.ndarray

    def __len__(self) -> int:
        return len(self.text_starts) - 1

    def of_each_token(self, describe: Callable[[Morpheme], Any], dtype: Any = bool) -> np.ndarray:
        return np.fromiter(map(describe, self.vocabulary), dtype, len(self.vocabulary))[self.ids]

    def count_in_each_text(self, holds: Callable[[Morpheme], bool]) -> np.ndarray:
        return np.bincount(self.text_of_token[self.of_each_token(holds)], minlength=len(self))

    def noun_and_josa_counts(self) -> np.ndarray:
        """Two rows, with a column for each text."""
        nouns = self.count_in_each_text(lambda morpheme: morpheme.tag.startswith("N"))
        return np.stack([nouns, self.count_in_each_text(lambda morpheme: morpheme.tag.startswith("J"))])

    def morphemes(self, text: int) -> list[Morpheme]:
        return [self.vocabulary[i] for i in self.ids[self.text_starts[text] : self.text_starts[text + 1]]]

    @cached_property
    def text_of_token(self) -> np.ndarray:
        return np.repeat(np.arange(len(self)), np.diff(self.text_starts))

    @cached_property
    def sentence_starts(self) -> np.ndarray:
        """Where each sentence begins in `ids`, then `len(ids)`.

        Bloggers drop full stops and break lines in mid-sentence, and some files join lines with no space.
        So a sentence ends at a final ending, a stop or a blank line, and keeps the emoticons that follow.
        """
        is_start = np.zeros(len(self.ids) + 1, bool)
        words = np.flatnonzero(~self.of_each_token(_is_trailer))
        is_stop = self.of_each_token(lambda morpheme: morpheme.tag == "SF")
        is_digit = self.of_each_token(lambda morpheme: morpheme.tag in ("SN", "SL"))
        text = self.text_of_token
        # 3.5 and naver.com hold no stop.
        is_stop[1:-1] &= ~(is_digit[:-2] & is_digit[2:] & (text[:-2] == text[2:]))
        ends_before = np.concatenate([[0], np.cumsum(is_stop | self.of_each_token(_is_final))])
        blanks_through = np.cumsum(self.of_each_token(lambda morpheme: morpheme.gap.count("\n") > 1))
        is_after_end = (np.diff(ends_before[words]) > 0) | (np.diff(blanks_through[words]) > 0)
        is_start[words[1:]] = is_after_end & (np.diff(text[words]) == 0)
        is_start[self.text_starts] = True
        return np.flatnonzero(is_start)

    @property
    def text_of_sentence(self) -> np.ndarray:
        return self.text_of_token[self.sentence_starts[:-1]]

    def sentences(self) -> list[str]:
        written = [(" " if morpheme.gap else "") + morpheme.surface for morpheme in self.vocabulary]
        spans = pairwise(self.sentence_starts)
        return ["".join(written[i] for i in self.ids[start:end]).strip() for start, end in spans]


def tokenise(texts: Sequence[str], user_dictionary: Path | None = None) -> Tokens:
    """Parse a few hundred posts, or many thousand comments, at a time. Text past `LONGEST_TEXT` is cut."""
    tagger = _tagger(user_dictionary)
    parsed = [tagger.parse(as_parsed(text)).removesuffix("\x1f") for text in texts]
    encode = _encode_few if sum(map(len, texts)) <= FEW_CHARACTERS else _encode_many
    lines, ids, lengths = encode(parsed)
    starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
    return Tokens([_morpheme(line) for line in lines], ids, starts)


def _encode_many(parsed: list[str]) -> _Encoded:
    import pyarrow as pa
    import pyarrow.compute as pc

    lines = pc.split_pattern(pa.array([text or None for text in parsed], pa.large_string()), "\x1f")
    encoded = pc.dictionary_encode(pc.list_flatten(lines))
    lengths = pc.list_value_length(lines).fill_null(0).to_numpy()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy(), lengths


def _encode_few(parsed: list[str]) -> _Encoded:
    """Arrow loads pandas, which would be a third of a search's time."""
    lines, known = [text.split("\x1f") if text else [] for text in parsed], dict[str, int]()
    ids = [known.setdefault(line, len(known)) for own in lines for line in own]
    return list(known), np.array(ids, np.int32), np.array(list(map(len, lines)), np.int64)


@cache
def _tagger(user_dictionary: Path | None) -> Any:
    return mecab_ko.Tagger(shlex.join([*_FORMAT, *(["-u", str(user_dictionary)] if user_dictionary else [])]))


def as_parsed(text: str) -> str:
    """The text whose characters the morphemes and their gaps spell."""
    text = _CONTROLS.sub(" ", readable(text[:LONGEST_TEXT]))
    return _LONG_RUN.sub(lambda run: " ".join(re.findall(".{1,200}", run[0])), text)


def _morpheme(line: str) -> Morpheme:
    written, tag, parts = line.split("\x1e")
    surface = written.lstrip(" \n") or written
    stem = parts.partition("/")[0] if parts and tag[0] == "V" else surface
    return Morpheme(surface, tag or "UNKNOWN", stem, written[: -len(surface)])


def _is_final(morpheme: Morpheme) -> bool:
    """MeCab often tags a final ending as a connecting one when no full stop follows."""
    tag = morpheme.tag
    return tag.endswith("EF") or (tag.endswith(("EC", "JX")) and morpheme.surface.endswith(_SPOKEN_ENDINGS))


def _is_trailer(morpheme: Morpheme) -> bool:
    is_laughter = "ㄱ" <= morpheme.surface[0] <= "ㅣ"
    is_particle = morpheme.tag[0] in "JE" and not morpheme.gap
    return (morpheme.is_symbol and morpheme.tag != "SSO") or is_laughter or is_particle
