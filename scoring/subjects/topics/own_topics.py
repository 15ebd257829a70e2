"""A category's own topics: what its writers keep passing judgement on, beyond the common topics."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.subjects.topics.keywords import EMPTY_WORDS, KEYWORDS
from scoring.subjects.topics.opinions import Reading

MOST_TOPICS = 12
FEWEST_TEXTS = 3
LEAST_SHARE_OF_TEXTS = 0.005
LEAST_SHARE_JUDGED = 0.4
"""A product's name is mostly used in passing (선크림을 샀어요), a topic's to be judged (백탁이 심해요)."""
PRAISES_A_FAULT = 2
POSTS_A_REVIEW = 2
"""A post is long, and judges far more words by the way."""
_QUALITY_SUFFIXES = ("력", "성", "감")


class OwnTopic(NamedTuple):
    name: str
    words: tuple[str, ...]
    """The subject words that count as a mention."""
    text_count: int


@dataclass
class _Use:
    """How one subject word is used."""

    texts: set[int] = field(default_factory=set)
    posts: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """The posts among them, by polarity."""
    roles: Counter[str] = field(default_factory=Counter)
    topics: Counter[str] = field(default_factory=Counter)
    """The common topics of its clauses."""
    head: str = ""

    @property
    def is_judged(self) -> bool:
        judged = self.roles["judged"]
        return judged >= max(
            FEWEST_TEXTS, len(self.texts) / 20, LEAST_SHARE_JUDGED * (judged + self.roles["named"])
        )

    @property
    def common_topic(self) -> str | None:
        return next(
            (topic for topic, count in self.topics.most_common(1) if 2 * count > self.roles.total()), None
        )


def find_own_topics(
    reviews: Iterable[Reading], names: Iterable[str] = (), posts: Iterable[Reading] = ()
) -> list[OwnTopic]:
    """The most discussed first. `names` are the category's and its brands', which are never topics."""
    uses, text_count = _uses(reviews, posts)
    taken = {word.casefold() for name in names for word in (*name.split(), "".join(name.split()))}
    fewest = max(FEWEST_TEXTS, LEAST_SHARE_OF_TEXTS * text_count)
    subjects = [word for word, use in uses.items() if len(use.texts) >= fewest and use.is_judged]
    topics: list[OwnTopic] = []
    for subject in sorted(subjects, key=lambda word: (-len(uses[word].texts), word)):
        if subject in taken or not _may_name_topic(subject):
            continue
        name = _fuller_name(subject, uses)
        words = _spellings(name, uses) - taken
        taken |= words | {subject}
        texts = set[int]().union(*(uses[word].texts for word in words))
        if name in words and len(name) > 1 and _support(texts, [uses[word] for word in words]) >= fewest:
            topics.append(OwnTopic(name, tuple(sorted(words)), len(texts)))
        if len(topics) == MOST_TOPICS:
            break
    return sorted(topics, key=lambda topic: -topic.text_count)


def _support(texts: set[int], spellings: list[_Use]) -> int:
    """Its reviews, and its posts that find fault.

    A post praises whatever it describes, so praise alone makes no topic. What posts often fault is the
    trouble that the product cures, such as 귀찮음.
    """
    praise, blame = (
        set[int]().union(*(use.posts[side] for use in spellings)) for side in ("positive", "negative")
    )
    return len(texts - praise - blame) + (
        len(blame) // POSTS_A_REVIEW if len(praise) >= PRAISES_A_FAULT * len(blame) else 0
    )


def _uses(reviews: Iterable[Reading], posts: Iterable[Reading]) -> tuple[dict[str, _Use], int]:
    uses: dict[str, _Use] = defaultdict(_Use)
    text_count = 0
    readings = ((each, is_post) for is_post, kind in enumerate((reviews, posts)) for each in kind if each)
    for text_count, (reading, is_post) in enumerate(readings, 1):
        for clause in reading:
            for word, role, head in clause.subjects:
                use = uses[word]
                use.texts.add(text_count)
                use.roles[role] += 1
                use.head = use.head or head
                if is_post:
                    use.posts[clause.polarity].add(text_count)
                for opinion in clause.topics:
                    use.topics[opinion.topic] += 1
    return dict(uses), text_count


def _may_name_topic(word: str) -> bool:
    return word not in EMPTY_WORDS and not any(words.search(word) for words in KEYWORDS.values())


def _fuller_name(subject: str, uses: dict[str, _Use]) -> str:
    """A noun of one syllable says too little alone, so it takes what is mostly said of it: 눈시림."""
    if len(subject) > 1:
        return subject
    pairs = [
        (len(use.texts), word)
        for word, use in uses.items()
        if use.head == subject and word.removeprefix(subject) not in EMPTY_WORDS
    ]
    count, word = max(pairs, default=(0, subject))
    return word if count >= max(2, len(uses[subject].texts) / 4) else subject


def _spellings(name: str, uses: dict[str, _Use]) -> set[str]:
    own = uses[name]
    if not (own.head and own.roles["said"]):
        stem = name[:-1] if len(name) > 2 and name.endswith(_QUALITY_SUFFIXES) else name
        words = {name, *(stem + suffix for suffix in _QUALITY_SUFFIXES)} & uses.keys()
        return words | ({stem} if stem in uses and uses[stem].is_judged else set())
    words = {name}
    tail = name.removeprefix(own.head)
    if _may_name_topic(tail) and tail in uses and len(uses[tail].texts - own.texts) < len(own.texts):
        words.add(tail)
    if topic := own.common_topic:
        # 눈이 따가워요 is the same complaint as 눈이 시려요, and 눈에 띄어요 is not.
        words |= {word for word, use in uses.items() if _is_kin(use, own.head, topic)}
    return words


def _is_kin(use: _Use, head: str, topic: str) -> bool:
    return use.head.startswith(head) and use.roles["said"] > 1 and use.common_topic == topic
