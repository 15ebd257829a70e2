"""From the names read in single posts to brands: spellings are joined, and posts vouch for each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.subjects.brands.names import Name, name_key, spelled_out

SURE = 0.4
# A brand that this many bloggers surely wrote on, or that a shop or a person names, needs only a fair chance.
VOUCHERS, FAIR = 2, 0.12
# A product's own name counts as a brand only if it is the sure brand of this share of its search hits,
# and of a few more posts. Half of the hits is always enough.
OWN_NAME_SHARE, OWN_NAME_POSTS = 0.15, 2
# A kind of product, or a place, is a candidate in many posts and the sure brand of few of them.
MANY_POSTS, WINNING_SHARE, CERTAIN = 4, 0.4, 0.9

PostKey = tuple[str, str]


class Ruling(NamedTuple):
    """A person's word: the name is `brand`, or with None no brand at all."""

    key: str
    brand: str | None


class Searched(NamedTuple):
    names: Sequence[str]
    hits: frozenset[PostKey]


@dataclass(frozen=True)
class Knowledge:
    shop_names: Sequence[Sequence[str]] = ()
    """For each brand that a shop or a brief states, the names that it goes by."""
    products: Sequence[Searched] = ()
    rulings: Sequence[Ruling] = ()
    """The oldest first."""
    corrections: Mapping[PostKey, str | None] = field(default_factory=dict)


class Link(NamedTuple):
    blog_id: str
    log_no: str
    brand: str
    is_main: bool
    chance: float | None


class Spelling(NamedTuple):
    name_key: str
    written: str
    brand: str
    is_vouched_for: bool


class Settled(NamedTuple):
    links: set[Link]
    spellings: set[Spelling]


def settle(read: Mapping[PostKey, Sequence[Name]], known: Knowledge) -> Settled:
    given = [
        *(name for names in known.shop_names for name in names),
        *(ruling.brand for ruling in known.rulings if ruling.brand),
        *filter(None, known.corrections.values()),
    ]
    written = defaultdict(int, {(name_key(name), name): 0 for name in given})
    for names in read.values():
        for name in names:
            written[name.key, name.written] += name.uses
    keys, ruled = {key for key, _ in written} | dict(known.rulings).keys(), dict(known.rulings)
    joins = _joins(read, known, keys)
    roots: dict[str, str | None] = {key: key for key in keys}
    roots |= {key: _root(key, joins, ruled) for key in joins.keys() | ruled.keys()}
    likely = {post: chances for post, names in read.items() if (chances := _pooled(names, roots))}
    named = {roots[name_key(name)] for name in given}
    no_brands = _product_words(likely, known.products) - named
    written_on, doubted = _standing(likely)
    vouched = named | written_on
    sure = {root for chances in likely.values() for root, chance in chances if chance >= SURE}
    spellings = _spellings(written, roots, sure | named)
    shown = {root: next(iter(own.values())) for root, own in spellings.items()}
    shown |= {name_key(brand): brand for brand in ruled.values() if brand}

    links = set()
    for post, chances in likely.items():
        for place, (root, chance) in enumerate([each for each in chances if each[0] not in no_brands]):
            is_main = place == 0 and chance >= (
                FAIR if root in vouched else CERTAIN if root in doubted else SURE
            )
            if post not in known.corrections and (is_main or root in vouched):
                links.add(Link(*post, shown[root], is_main, round(min(chance, 1), 3)))
    for post, brand in known.corrections.items():
        if brand and (said := roots[name_key(brand)]):
            links.add(Link(*post, shown[said], True, None))
    brands = {link.brand for link in links}
    for key in sorted(roots.keys() - keys):
        if (joined := roots[key]) in spellings:
            spellings[joined][key] = key
    return Settled(
        links,
        {
            Spelling(key, spelling, shown[root], root in vouched)
            for root, own in spellings.items()
            if shown[root] in brands or root in named
            for key, spelling in own.items()
        },
    )


def _joins(read: Mapping[PostKey, Sequence[Name]], known: Knowledge, keys: set[str]) -> dict[str, str]:
    """The name that each other spelling stands for: its Hangul twin, or itself without a product's name."""
    joins = {
        key: sound for key in keys if key.isascii() and (sound := spelled_out(key)) != key and sound in keys
    }
    goods = tuple({key for product in known.products for name in product.names if (key := name_key(name))})
    for key in (key for key in keys if key.endswith(goods)):
        makers = (key.removesuffix(name) for name in goods if key.endswith(name))
        if maker := min(
            (maker for maker in makers if maker in keys and len(maker) > 1), key=len, default=None
        ):
            joins[key] = maker
    twins = Counter(
        (name.key, name.twin) if name.key.isascii() else (name.twin, name.key)
        for names in read.values()
        for name in names
        if name.twin
    )
    # A short Latin name can sound like many in Hangul, so the one that it most often stands beside wins.
    for (latin, hangul), _ in sorted(twins.items(), key=lambda pair: (pair[1], pair[0])):
        if hangul in keys:
            joins[latin] = hangul
        else:
            joins[hangul] = latin
    for names in known.shop_names:
        first, *others = sorted(map(name_key, names), key=str.isascii)
        joins |= {other: first for other in others if other.isascii() and not first.isascii()}
    return joins


def _root(key: str, joins: Mapping[str, str], ruled: Mapping[str, str | None]) -> str | None:
    path = []
    while key not in path:
        path.append(key)
        if key not in ruled:
            key = joins.get(key, key)
        elif brand := ruled[key]:
            key = name_key(brand)
        else:
            return None
    # Names that lead to each other take the one that a person asked for last.
    ring = path[path.index(key) :]
    if len(ring) == 1:
        return key
    return next((name_key(ruled[each] or "") for each in reversed(list(ruled)) if each in ring), min(ring))


def _pooled(names: Sequence[Name], roots: Mapping[str, str | None]) -> list[tuple[str, float]]:
    """By brand, the likeliest first."""
    if len(names) < 2:  # Most posts, and nothing to sort.
        return [(root, name.chance) for name in names if (root := roots[name.key])]
    chances: dict[str, float] = {}
    for name in names:
        if root := roots[name.key]:
            chances[root] = chances.get(root, 0) + name.chance
    return sorted(chances.items(), key=lambda pair: (-pair[1], pair[0]))


def _standing(likely: Mapping[PostKey, list[tuple[str, float]]]) -> tuple[set[str], set[str]]:
    """The names that other posts vouch for, and those that they cast doubt on."""
    writers = defaultdict(list)
    for (blog_id, _), chances in likely.items():
        if chances[0][1] >= SURE:
            writers[chances[0][0]].append(blog_id)
    met = Counter([root for chances in likely.values() for root, _ in chances if root in writers])
    doubted = {
        root
        for root, count in met.items()
        if count >= MANY_POSTS and len(writers[root]) < WINNING_SHARE * count
    }
    return {root for root, blogs in writers.items() if len(set(blogs)) >= VOUCHERS} - doubted, doubted


def _product_words(
    likely: Mapping[PostKey, list[tuple[str, float]]], products: Iterable[Searched]
) -> set[str]:
    """To a model that never met a kind of product, its name looks like a brand."""
    words, brands = set(), set()
    for names, hits in products:
        own = {name_key(word) for name in names for word in (name, *name.split())}
        sure = Counter(likely[post][0][0] for post in hits if post in likely and likely[post][0][1] >= SURE)
        words |= own
        needed = min(OWN_NAME_SHARE * len(hits) + OWN_NAME_POSTS, len(hits) / 2)
        brands |= {word for word in own if sure[word] > needed}
    return words - brands


def _spellings(
    written: Mapping[tuple[str, str], int], roots: Mapping[str, str | None], wanted: set[str | None]
) -> dict[str, dict[str, str]]:
    """By brand, how each of its names is most often written, the commonest first."""
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    own = [
        (-uses, key.isascii(), key, spelling)
        for (key, spelling), uses in written.items()
        if roots[key] in wanted
    ]
    for *_, key, spelling in sorted(own):
        if root := roots[key]:
            spellings[root].setdefault(key, spelling)
    return dict(spellings)
