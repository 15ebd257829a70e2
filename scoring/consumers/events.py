"""Reviews and opinions as one table of events: who wrote what of which product and brand, and when."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from scoring.consumers.listing_names import SHORTEST_COPY, without_offers
from scoring.consumers.namesakes import name_in_shop
from scoring.consumers.reading.cleaning import is_retweet, repeat_key
from scoring.consumers.recommendations.needs import warmth
from scoring.consumers.recommendations.ratings import HIGHEST, LOWEST
from scoring.text.normalise import shortened, squeezed

_NOBODY = frozenset(
    [
        "amazoncustomer",
        "kindlecustomer",
        "customer",
        "anonymous",
        "guest",
        "unknown",
        "익명",
        "비회원",
        "구매자",
        "고객",
        "匿名",
        "匿名用户",
    ]
)
_GENDERS = {
    **dict.fromkeys(("f", "female", "woman", "여", "여성", "여자", "女"), "female"),
    **dict.fromkeys(("m", "male", "man", "남", "남성", "남자", "男"), "male"),
}
_AGE = re.compile(r"(?<!\d)([1-9])\d(?!\d)")


def events_of(reviews: pd.DataFrame, opinions: pd.DataFrame, brands: Iterable[str] = ()) -> pd.DataFrame:
    """One row for each review or opinion that is neither a copy nor a retweet.

    `user` is null where the name identifies nobody. `text` and `rating` are null for a free trial, which
    shows what its writer has but not what they think. `is_repeat` marks a text that its user wrote before.
    """
    traits = [each or {} for each in reviews["reviewer_traits"]]
    is_trial = reviews["is_sponsored"].fillna(False)
    reviews = reviews.assign(
        writer=reviews["reviewer"],
        user=reviews["reviewer"].mask(reviews["is_reviewer_masked"].fillna(False)),
        product=reviews["product"].fillna(reviews["shop"] + " " + reviews["listing_id"]),
        text=reviews["text"].mask(is_trial),
        rating=reviews["rating"].mask(is_trial),
        age=[each.get("age") for each in traits],
        gender=[each.get("gender") for each in traits],
    )
    opinions = opinions[~opinions["text"].map(is_retweet).astype(bool)]
    events = pd.concat([reviews, opinions.assign(writer=opinions["user"])], ignore_index=True)
    for name in ("user", "brand", "product"):
        events[name] = _mapped(events[name], shortened).astype(events[name].dtype)
    events["user"] = events["user"].where(_mapped(events["user"], _is_identity).eq(True))
    events["user"] = _told_apart(events["user"], events["shop"])
    events["brand"] = _brand_names(events["brand"], brands)
    events["warmth"] = (
        _mapped(events["option"], warmth).fillna(_mapped(events["product"], warmth)).astype(float)
    )
    events["product_name"], events["product"] = _products(events)
    events["step"] = (events["written_at"] - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    events["liking"] = (events["rating"] - LOWEST) / (HIGHEST - LOWEST)
    events["group"] = [_group(*pair) for pair in zip(events["age"], events["gender"], strict=True)]
    events["text"] = events["text"].where(events["text"].str.strip() != "")
    events["repeat"] = pd.array(
        [None if pd.isna(text) else repeat_key(text) for text in events["text"]], "Int64"
    )
    events = events.sort_values("step", kind="stable", na_position="first")
    is_long = events["text"].str.len() >= SHORTEST_COPY
    events = events[~(is_long & events.duplicated(["writer", "brand", "repeat"]) & _is_cross_listed(events))]
    events["is_repeat"] = events["user"].notna() & events.duplicated(["user", "repeat"])
    kept = "user brand product product_name category step rating liking text is_repeat warmth group"
    source = "shop review_id writer opinion_id"
    return events[[*kept.split(), *source.split()]].reset_index(drop=True)


def _told_apart(users: pd.Series, shops: pd.Series) -> pd.Series:
    """An opinion goes with the reviewer of its name only where there is just one."""
    is_shared = shops.groupby(users).transform("nunique") > 1
    named = zip(users[is_shared], shops[is_shared].fillna(""), strict=True)
    users = users.copy()
    users[is_shared] = [name_in_shop(*pair) for pair in named]
    return users


def _is_cross_listed(events: pd.DataFrame) -> pd.Series:
    """With no brand to go by, a text pasted under two products may well be of two products."""
    return events["brand"].notna() | events.duplicated(["writer", "product", "repeat"])


def _mapped(values: pd.Series, function: object) -> pd.Series:
    """Computed once for each distinct value. Null stays null."""
    distinct = pd.Series(values.dropna().unique(), dtype=object)
    return values.astype(object).map(dict(zip(distinct, distinct.map(function), strict=True)))


def _is_identity(name: str) -> bool:
    return "*" not in name and squeezed(name) not in _NOBODY


def _brand_names(names: pd.Series, imported: Iterable[str]) -> pd.Categorical:
    """Spellings that differ in case or spacing are one brand, under its imported or commonest spelling."""
    rarest_first = names.value_counts().sort_index().sort_values(kind="stable").index
    chosen: Mapping[str, str] = {squeezed(name): name for name in [*rarest_first, *imported]}
    return pd.Categorical(_mapped(names, lambda name: chosen[squeezed(name)]), sorted(chosen.values()))


def _products(events: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """A name and a key. A brand's listings that differ only in size, bundle or offer are one product."""
    names = events["product"].astype("str")
    bare = _mapped(names, _bare_name).astype("str")
    keys = (bare + "\n" + events["brand"].astype("str")).fillna(_mapped(names, squeezed).astype("str"))
    listings = pd.DataFrame({"key": keys, "name": names, "length": names.str.len()}).dropna()
    shortest = listings.sort_values(["length", "name"]).drop_duplicates("key").set_index("key")["name"]
    return keys.map(shortest), keys


def _bare_name(name: str) -> str:
    """Shops reorder and respace the Korean words of one name, so only which syllables it has counts."""
    bare = squeezed(without_offers(name)).replace("플러스", "+")
    return "".join(sorted(bare, key=lambda letter: letter if "가" <= letter <= "힣" else "")) or name


def _group(age: object, gender: object) -> str | float:
    """Such as "30s female"; NaN where neither is stated."""
    decade = _AGE.search(age) if isinstance(age, str) else None
    parts = [decade and f"{decade[1]}0s", _GENDERS.get(str(gender).strip().lower())]
    return " ".join(filter(None, parts)) or np.nan
