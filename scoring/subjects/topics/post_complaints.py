"""Which of a post's complaints are of its product.

A blogger opens with the trouble that the product cures, and with what they used before. Clause by clause,
those read as complaints, and outnumber the real ones three to one.
"""

import re
from collections import Counter

from scoring.subjects.topics.opinions import Clause, Reading
from scoring.text.morphemes import as_parsed

LEAST_CHANCE = 60
SURE_CHANCE = 90
OPENING_SHARE = 1 / 3
CRITICAL_SHARE = 1 / 3
FEWEST_SIGNS = 4
# Bloggers play up a trouble, and play down a fault of what they are reviewing.
_SOFTENED = re.compile("조금|좀|살짝|약간|다소|아쉬|아쉽|생각보다")


def as_post(text: str, reading: Reading) -> Reading:
    """Without the complaints that the rest of the post does not bear out. Praise is kept."""
    parsed = as_parsed(text)
    verdicts = [(each.topic, each.polarity) for clause in reading for each in clause.topics]
    is_critical = sum(side == "negative" for _, side in verdicts) >= CRITICAL_SHARE * len(verdicts)
    said = Counter(verdicts)
    said.update((each.word, clause.polarity) for clause in reading for each in clause.subjects)

    def stands(clause: Clause, about: str, chance: int) -> bool:
        signs = (
            chance > SURE_CHANCE,
            clause.start > OPENING_SHARE * len(parsed),
            _SOFTENED.search(parsed, clause.start, clause.end) is not None,
            said[about, "negative"] >= said[about, "positive"],
            is_critical,
        )
        return chance > LEAST_CHANCE and sum(signs) >= FEWEST_SIGNS

    return tuple(
        clause._replace(
            topics=tuple(
                each
                for each in clause.topics
                if each.polarity == "positive" or stands(clause, each.topic, each.chance)
            ),
            subjects=tuple(
                each
                for each in clause.subjects
                if clause.polarity == "positive" or stands(clause, each.word, clause.chance)
            ),
        )
        for clause in reading
    )
