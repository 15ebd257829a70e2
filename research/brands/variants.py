"""Labelled posts, changed into kinds that the corpus has few of: short ones, and brands of everyday words."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from research.brands.corpus import label_of
from scoring.subjects.brands.model import Post
from scoring.text.morphemes import tokenise

SHARE, RENAMED_SHARE = 0.5, 0.5
LENGTHS = (0, 100, 200, 400)
NOUNS = 1_000
_WORD = re.compile("[가-힣]{2,}")


def variants(posts: Sequence[Post], brands: Sequence[set[str]]) -> Iterator[tuple[Post, set[str]]]:
    """Of posts with no brand, or with theirs in the title."""
    dice, tokens = random.Random(0), tokenise([post.text[:500] for post in posts])
    used = Counter(tokens.vocabulary[each] for each in tokens.ids.tolist())
    nouns = [each.surface for each, _ in used.most_common() if each.tag == "NNG" and len(each.surface) < 3][
        :NOUNS
    ]
    for post, own in zip(posts, brands, strict=True):
        names = [word for word in _WORD.findall(post.title) if label_of(word) in own]
        if not post.title or (own and not names) or dice.random() > SHARE:
            continue
        if names and dice.random() < RENAMED_SHARE:
            name = dice.choice(nouns) + dice.choice(nouns)
            post, own = Post(*(part.replace(names[0], name) for part in post[:2])), own | {label_of(name)}
        yield post._replace(text=post.text[: dice.choice(LENGTHS)]), own
