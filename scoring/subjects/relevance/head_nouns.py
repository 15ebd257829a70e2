"""What kind of goods a description says that a product is. Korean puts the thing last."""

import re
from pathlib import Path

from scoring.subjects.certainty import LEAST_GOODS
from scoring.subjects.typed_words import typed_words
from scoring.subjects.vectors import word_vectors
from scoring.subjects.word_kinds import word_kinds
from scoring.text.morphemes import Morpheme, tokenise
from scoring.text.terms import term_id

MOST_HEADS = 3
# Whole classes of goods. Posts call the thing by its own name, so these would find none of them.
CLASSES = {
    *("기기", "기계", "기구", "장치", "도구", "장비", "용품", "소품", "가전", "가구", "식기"),
    *("화장품", "장난감", "완구", "교구", "의류", "옷", "식품", "음식", "음료"),
}
_CLAUSE_END = re.compile(r"[.,;!?()/\n]")


def head_nouns(description: str, dictionary: Path | None = None) -> list[str]:
    """The goods that its clauses end in: 의자 for 캠핑 갈 때 쓰는 접이식 의자입니다. There may be none."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(description) if clause.strip()]
    tokens = tokenise(clauses, dictionary)
    ends = (_last_noun(tokens.morphemes(at)) for at in range(len(clauses)))
    return list(dict.fromkeys(noun for noun in ends if noun and _is_kind(noun)))[:MOST_HEADS]


def _last_noun(clause: list[Morpheme]) -> str | None:
    """None where the clause ends in a verb: its nouns may be anything that the product is used with."""
    said = list(clause)
    while said and said[-1].tag.startswith(("VCP", "E", "SF", "SY")):
        said.pop()
    if not said or not said[-1].tag.startswith(("N", "XSN")):
        return None
    words = [word for word, share in typed_words(said, word_vectors()) if share == 1]
    letters = "".join(morpheme.surface for morpheme in said).casefold()
    return words[-1] if words and letters.endswith(words[-1]) else None


def _is_kind(noun: str) -> bool:
    return noun not in CLASSES and bool(word_kinds().goods(term_id(noun)) >= LEAST_GOODS)
