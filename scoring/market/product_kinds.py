"""What kind of thing each shop product is, such as 선크림, by its name and by what its reviewers call it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from ahocorasick_rs import AhoCorasick, MatchKind

from scoring.consumers.listing_names import without_offers
from scoring.text.normalise import squeezed
from scoring.text.phrases import find_phrases

FEWEST_SELLERS = 2
FEWEST_CALLERS = 3
LEAST_CALLING_SHARE = 0.1
_KOREAN_WORD = re.compile(r"(?<!\w)[가-힣]+(?!\w)")


def product_kinds(brands: Mapping[str, str | None]) -> dict[str, str]:
    """From each name's brand. A kind is a word that rivals' names end in, and that mostly stands there.

    A name that holds no kind is left out.
    """
    bare = {
        name: without_offers(name.split(",")[0]).replace(brand or "\n", " ") for name, brand in brands.items()
    }
    sellers, earlier, last = defaultdict(set), Counter[str](), Counter[str]()
    for name, brand in brands.items():
        if words := _KOREAN_WORD.findall(bare[name]):
            sellers[words[-1]].add(brand or name)
            earlier.update(words[:-1])
            last[words[-1]] += 1
    kinds = [
        word
        for word, own in sorted(sellers.items())
        if len(word) > 1 and len(own) >= FEWEST_SELLERS and last[word] >= earlier[word]
    ]
    found = {}
    for name, text in bare.items():
        if (likely := [kind for kind in kinds if kind[-1] in text]) and (held := find_phrases(likely, text)):
            found[name] = max(held, key=lambda kind: len(sellers[kind]))
    return found


def words_of_a_file(
    brands: Mapping[str, str | None], reviews: Mapping[str, Sequence[str]], products: Collection[str]
) -> dict[str, str]:
    """What the reviewers of some of a file's shop products call each. `brands` has all that the file holds.

    No other file has a say, so a later import changes nothing. In a file that is mostly of one kind, that
    kind need not be named most: a 선세럼 among 선크림 is called both.
    """
    kinds, names = product_kinds(brands), list(map(squeezed, brands))
    words = set(map(squeezed, (*kinds.values(), *products)))
    main = [word for word in words if 2 * sum(word in name for name in names) > max(len(kinds), 2)]
    return reviewers_words(reviews, words) | reviewers_words(reviews, main)


def reviewers_words(reviews: Mapping[str, Sequence[str]], words: Collection[str]) -> dict[str, str]:
    """For each shop product, the one of `words` that most of its reviews hold, if enough do. Squeezed."""
    if not (keys := sorted(set(map(squeezed, words)) - {""})):
        return {}
    finder, found = AhoCorasick(keys, MatchKind.LeftmostLongest), {}
    for name, texts in reviews.items():
        held = (set(finder.find_matches_as_strings(squeezed(text))) for text in texts)
        for word, count in Counter(sorted(word for own in held for word in own)).most_common(1):
            if count >= max(FEWEST_CALLERS, LEAST_CALLING_SHARE * len(texts)):
                found[name] = word
    return found
