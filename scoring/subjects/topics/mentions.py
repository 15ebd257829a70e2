"""A text's opinions on the common topics and on its category's own, each with the clause that says so."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.subjects.topics.opinions import Opinion, Polarity, Reading
from scoring.subjects.topics.own_topics import OwnTopic
from scoring.text.morphemes import as_parsed


class Mention(NamedTuple):
    topic: str
    polarity: Polarity
    chance: int
    quote: str
    start: int
    """Where the quote begins in `morphemes.as_parsed(text)`."""


def find_mentions(
    texts: Sequence[str], readings: Sequence[Reading], own_topics: Sequence[OwnTopic] = ()
) -> list[list[Mention]]:
    """For each text, in its order. A topic that two clauses speak of is mentioned twice."""
    names = {word: topic.name for topic in own_topics for word in topic.words}
    return [_mentions(as_parsed(text), each, names) for text, each in zip(texts, readings, strict=True)]


def _mentions(text: str, reading: Reading, names: dict[str, str]) -> list[Mention]:
    mentions = []
    for clause in reading:
        named = dict.fromkeys(names[each.word] for each in clause.subjects if each.word in names)
        own = (Opinion(name, clause.polarity, clause.chance) for name in named)
        quote = text[clause.start : clause.end]
        mentions += [Mention(*opinion, quote, clause.start) for opinion in (*clause.topics, *own)]
    return mentions
