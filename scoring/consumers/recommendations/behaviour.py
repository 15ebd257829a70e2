"""Signals from what users chose: what follows what, collaborative filtering, rules, brand and category."""

from contextlib import suppress

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import from_pairs, pruned, with_values
from scoring.consumers.recommendations.apriori import Rule, TooManyRulesError, mine_rules
from scoring.consumers.recommendations.blend import Signal, for_everyone
from scoring.consumers.recommendations.collaborative import neighbours
from scoring.consumers.recommendations.history import History
from scoring.consumers.settings import ConsumerSettings
from scoring.top_products import top_products

# Chosen on the second-last items of the Amazon Beauty users.
WINDOW = 6
BACKWARD_WEIGHT = 0.6
FOLLOWERS = 40
LATENT_WIDTH = 48
# Below this liking, which is two stars and a half, an item says nothing of what its user wants next.
DISLIKED = 0.375
FEWEST_BASKETS = 3


def behaviour_signals(
    history: History, kind: str, users: np.ndarray, settings: ConsumerSettings
) -> list[Signal]:
    """Scores of each product or brand. Only the rows of `users` are sure to be filled."""
    firsts, user_count = history.firsts(kind), history.size("user")
    popularity = firsts.popularity
    # Recent arrivals are more often a user's latest choice than their popularity would have it.
    freshness = (np.bincount(firsts.items, firsts.ages == 0, len(popularity)) + 1) / (popularity + 7)
    recent, follows = profile(history, kind, 1), transitions(history, kind, kind)
    ratings = firsts.matrix(np.nan_to_num(history.column("rating")[firsts.events], nan=4))
    signals = [
        for_everyone("popularity", np.log1p(popularity), user_count, prior=0.3),
        for_everyone("freshness", np.log(freshness), user_count),
        Signal("follows", recent, follows, prior=0.6, unit=0.02, reach=1, source=kind),
        Signal("follows the latest", profile(history, kind, 3), follows, unit=0.02, source=kind),
        Signal("user_cf", neighbours(ratings, settings.similarity, 10, users), recent, prior=0.1, unit=0.1),
        Signal(
            "item_cf",
            profile(history, kind, 0),
            neighbours(ratings.T.tocsr(), settings.similarity, 15),
            unit=0.05,
            source=kind,
        ),
        _rule_signal(history, kind, settings),
    ]
    asked = from_pairs(users, users, 1, (user_count, user_count))
    product_follows = follows if kind == "product" else transitions(history, "product", "product")
    next_products = top_products(
        asked @ profile(history, "product", 1.5), product_follows, 8 if kind == "product" else 30
    )
    if kind == "product":
        signals.append(Signal("two steps", next_products, follows, prior=0.2, unit=0.01, reach=1))
        return signals + [_sibling_signal(history, parent) for parent in ("brand", "category")]
    return signals + _brand_signals(history, next_products)


def profile(history: History, kind: str, fading: float) -> sparse.csr_array:
    """Users by what they had and did not dislike. Its weight falls with its age to the power of `fading`."""
    firsts = history.firsts(kind)
    is_liked = ~(history.column("liking")[firsts.events] < DISLIKED)
    weights = (firsts.ages[is_liked] + np.float32(1)) ** np.float32(-fading)
    return from_pairs(firsts.users[is_liked], firsts.items[is_liked], weights, firsts.shape)


def transitions(
    history: History, source: str, target: str, count: int = FOLLOWERS, popularity_power: float = 0.3
) -> sparse.csr_array:
    """How strongly each `target` comes soon after each `source`, or less strongly before."""
    firsts = history.firsts(target)
    # Within one kind, distance counts new items; across kinds it counts events.
    events = firsts.events if source == target else np.arange(len(history.events))
    users, steps, sources = (history.events[name].to_numpy()[events] for name in ("user", "step", source))
    targets = np.full(len(history.events), -1)
    targets[firsts.events] = firsts.items
    targets = targets[events]
    parts = []
    for gap in range(1, WINDOW + 1):
        earlier = np.flatnonzero(users[gap:] == users[:-gap])
        later = earlier + gap
        is_tied = steps[earlier] == steps[later]
        for start, end, weight in ((earlier, later, 1.0), (later, earlier, BACKWARD_WEIGHT)):
            # Events of one moment stand in no order, and so at no distance.
            parts.append((sources[start], targets[end], np.where(is_tied, 0.5, weight * gap**-0.8)))
    rows, columns, weights = map(np.concatenate, zip(*parts, strict=True))
    is_known = (rows >= 0) & (columns >= 0)
    rows, columns = rows[is_known], columns[is_known]
    source_scales = (np.bincount(sources[sources >= 0], minlength=history.size(source)) + 3.0) ** -0.5
    weights = (
        weights[is_known] * source_scales[rows] * ((firsts.popularity + 3) ** -popularity_power)[columns]
    )
    # The product sums repeated pairs as it goes, which is quicker than sorting them.
    pairs = sparse.csr_array(
        (weights.astype(np.float32), columns, np.arange(len(rows) + 1)), (len(rows), firsts.shape[1])
    )
    return top_products(
        from_pairs(rows, np.arange(len(rows)), 1, (history.size(source), len(rows))), pairs, count
    )


def basket_rules(
    baskets: sparse.csr_array, min_support: float, min_confidence: float, longest: int | None = None
) -> list[Rule]:
    """Rules among the users who have something, on the evidence of `FEWEST_BASKETS` or more."""
    baskets = baskets[np.flatnonzero(np.diff(baskets.indptr))]
    if baskets.shape[0] < FEWEST_BASKETS:
        return []
    return mine_rules(baskets, max(min_support, FEWEST_BASKETS / baskets.shape[0]), min_confidence, longest)


def _rule_signal(history: History, kind: str, settings: ConsumerSettings) -> Signal:
    """The summed confidence of the rules whose whole antecedent a user has."""
    baskets, rules = profile(history, kind, 0), []
    with suppress(TooManyRulesError):  # The refresh reports it, where it mines the rules that it lists.
        rules = basket_rules(baskets, settings.min_support, settings.min_confidence, longest=3)
    antecedents = {each: place for place, each in enumerate(dict.fromkeys(rule.antecedent for rule in rules))}
    holders = baskets.T.tocsr()
    first, last = (holders[np.array([each[end] for each in antecedents], int)] for end in (0, -1))
    confidences = from_pairs(
        np.array([antecedents[rule.antecedent] for rule in rules]),
        np.array([rule.consequent for rule in rules]),
        np.array([rule.confidence for rule in rules]),
        (len(antecedents), baskets.shape[1]),
    )
    return Signal("rules", first.multiply(last).T.tocsr(), confidences, prior=0.1, unit=0.1)


def _sibling_signal(history: History, parent: str) -> Signal:
    """Products of the brands, or categories, that the user had lately. The popular ones weigh more."""
    parents, popularity = history.parents("product", parent), history.firsts("product").popularity
    known = np.flatnonzero(parents >= 0)
    members = from_pairs(known, parents[known], 1, (len(parents), history.size(parent)))
    left, right = profile(history, "product", 1.5) @ members, members.T.tocsr()
    if parent == "category":
        return Signal("same category", left, _most_popular(right, popularity, 60), unit=0.2, source=parent)
    right = _most_popular(right, popularity, 60)
    return Signal("same brand", left, right, prior=0.4, unit=0.2, reach=0.03, source=parent)


def _most_popular(members: sparse.csr_array, popularity: np.ndarray, count: int) -> sparse.csr_array:
    return pruned(with_values(members, popularity[members.indices] ** 0.3), count)


def _brand_signals(history: History, next_products: sparse.csr_array) -> list[Signal]:
    """A user's products and categories say more of their next brand than their brands alone do."""
    to_brands = transitions(history, "product", "brand")
    by_category = transitions(history, "category", "brand")
    signals = [
        Signal("follows a product", profile(history, "product", 1.5), to_brands, 0.3, 0.03, 1, "product"),
        Signal("two steps", next_products, to_brands, prior=0.2, unit=0.03, reach=1),
        Signal(
            "follows a category", profile(history, "category", 1), by_category, unit=0.03, source="category"
        ),
    ]
    wide = transitions(history, "product", "brand", 200, 0.5)
    if min(wide.shape) <= 2 * LATENT_WIDTH or not wide.nnz:
        return signals
    from sklearn.utils.extmath import randomized_svd

    products, strengths, brands = randomized_svd(wide, LATENT_WIDTH, n_iter=2, random_state=0)
    tastes, brands = profile(history, "product", 1) @ (products * strengths), brands.T * strengths
    tastes, brands = (
        each / (np.linalg.norm(each, axis=1, keepdims=True) + 1e-9) for each in (tastes, brands)
    )
    return [*signals, Signal("taste", tastes, brands.T)]
