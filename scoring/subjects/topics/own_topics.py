"""A category's own topics: what its writers keep passing judgement on, beyond the common topics."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scoring.subjects.topics.keywords import KEYWORDS
from scoring.subjects.topics.opinions import Reading

MOST_TOPICS = 12


class OwnTopic(NamedTuple):
    name: str
    words: tuple[str, ...]
    """The subject words that count as a mention."""
    text_count: int


def find_own_topics(readings: Iterable[Reading], names: Iterable[str] = ()) -> list[OwnTopic]:
    """The most discussed first. `names` are the category's and its brands', which are never topics."""
    uses, judged = Counter[str](), Counter[str]()
    for reading in readings:
        subjects = {subject for clause in reading for subject in clause.subjects}
        uses.update({subject.word for subject in subjects})
        judged.update({subject.word for subject in subjects if subject.role == "judged"})
    taken = {word.casefold() for name in names for word in name.split()}
    return [
        OwnTopic(word, (word,), uses[word])
        for word, count in sorted(judged.items(), key=lambda item: (-item[1], item[0]))
        if count >= max(3, uses[word] / 2)
        and word not in taken
        and not any(words.search(word) for words in KEYWORDS.values())
    ][:MOST_TOPICS]
