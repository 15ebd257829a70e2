"""Polar words, HowNet's glossary, and HowNet's sememe trees. The columns tell which a file is."""

import math
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import OBSERVED_AT, Kind, Source
from crawlers.files.tables.columns import Field, Schema
from crawlers.files.tables.rows import Row
from crawlers.records.consumer import PolarWord, Sememe, WordSense

LONGEST_WORD = 200
LONGEST_DEFINITION = 500
FIELDS = (
    Field("word", "term, 단어, 어휘, 词语, 词, W_C"),
    Field("polarity", "극성, 极性", "sentiment, score, valence, label, 감성"),
    Field("definition", "def, 정의, 定义"),
    Field("sememe", "义原"),
    Field("sememe_id", "", "id"),
    Field("parent_id", "parent"),
    OBSERVED_AT,
)
_NAMED_POLARITIES = {
    **dict.fromkeys(("positive", "pos", "+", "긍정", "正面", "褒义"), 1.0),
    **dict.fromkeys(("negative", "neg", "-", "부정", "负面", "贬义"), -1.0),
    **dict.fromkeys(("neutral", "중립", "中性"), 0.0),
}


def read_entry(row: Row, source: Source) -> list[Any]:
    seen = source.observed_at(row)
    if not source.sheet.has("word"):
        number, parent = row.required("sememe_id"), row.name("parent_id")
        name = row.required("sememe")
        return [
            Sememe(
                sememe_id=number, name=name, parent_id=None if parent == number else parent, observed_at=seen
            )
        ]
    word, definition = row.required("word").lower(), row.text("definition")
    if len(word) > LONGEST_WORD or len(definition or "") > LONGEST_DEFINITION:
        raise InputError("files.lexicon.too_long", word=LONGEST_WORD, definition=LONGEST_DEFINITION)
    records: list[Any] = [WordSense(word=word, definition=definition, observed_at=seen)] if definition else []
    if (polarity := row.parsed("polarity", _polarity)) is not None:
        records.append(PolarWord(word=word, polarity=polarity, observed_at=seen))
    if not records:
        raise InputError("files.lexicon.bare_word")
    return records


def _polarity(text: str) -> float:
    try:
        polarity = float(_NAMED_POLARITIES.get(text.lower(), text.replace("−", "-").replace(",", ".")))
    except ValueError:
        polarity = math.nan
    if not math.isfinite(polarity):
        raise InputError("files.lexicon.not_polarity", text=text[:40])
    return polarity


LEXICON = Kind(Schema(FIELDS, needs=["word+polarity|word+definition|sememe+sememe_id+parent_id"]), read_entry)
