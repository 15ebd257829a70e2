"""The audience model's results: brands, their tags, clouds and audiences, and each user's nearest."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.audience.brand_tags import distinctive_tags, is_topic, names_brand, stated_tags
from scoring.consumers.audience.compatibility import CLEAR_LEANING, NEUTRAL, Matches, ranked_audience
from scoring.consumers.audience.nearest import knn_trials, nearest_brands
from scoring.consumers.evidence import Evidence, Report
from scoring.consumers.matrices import from_pairs, identity, with_values
from scoring.consumers.reasons import tag_reason
from scoring.consumers.recommendations.history import History
from scoring.consumers.settings import ConsumerSettings
from scoring.text.fragments import whole_words
from scoring.text.normalise import squeezed

CLOUD_WORDS = 100
MANY_TEXTS = 1_000
TEXTS_FOR_SPELLINGS = 30_000
GREATEST_TEXT_SHARE = 0.2
# Among hundreds of reviews, a few are misread as praise of any topic.
LEAST_PRAISING_SHARE = 0.03
AUDIENCE_COLUMNS = ("brand", "rank", "user", "compatibility", "mention_count", "is_customer", "reason")


def topic_columns(evidence: Evidence, *, telling: bool) -> np.ndarray:
    """The places in the vocabulary of the words that can stand in a cloud.

    A `telling` one can be a tag: it is in no large share of all texts, and is not Korean, which has topics.
    """
    words, brands = evidence.readings.words, set(map(squeezed, evidence.brands))
    is_kept = np.array([is_topic(word) and word not in brands for word in words.vocabulary], bool)
    if telling:
        is_foreign = ~evidence.events["text"].astype("str").str.contains("[가-힣]", na=True).to_numpy(bool)
        is_kept &= is_foreign.astype(np.float32) @ evidence.readings.presence > 0
    if telling and evidence.readings.text_count >= MANY_TEXTS:
        is_kept &= (
            evidence.readings.presence.sum(axis=0) <= GREATEST_TEXT_SHARE * evidence.readings.text_count
        )
    places = np.flatnonzero(is_kept)
    return places[np.argsort(words.vocabulary[places])]


def brand_table(evidence: Evidence, imported: pd.DataFrame) -> pd.DataFrame:
    """A row for each of `evidence.brands`."""
    events, brands, readings = evidence.events, evidence.brands, evidence.readings
    topics, telling = (topic_columns(evidence, telling=each) for each in (False, True))
    words, held = readings.words.vocabulary, readings.words.matrix
    mentions, shown = _whole_words(evidence, held[:, topics], words[topics])
    clouds = _clouds(evidence.matches(mentions, evidence.brand_of_text, len(brands)), brands, shown)
    choices = stated_tags(imported, brands.tolist(), evidence.user_dictionary)
    by_topic = distinctive_tags(
        brands.tolist(), _topic_praise(evidence), np.array(evidence.topics.names, object)
    )
    by_word = distinctive_tags(brands.tolist(), _praise(evidence, held[:, telling]), words[telling])
    choices["reviews"] = [own or other for own, other in zip(by_topic, by_word, strict=True)]
    sources = [
        next((name for name, tags in choices.items() if tags[place]), None) for place in range(len(brands))
    ]
    by_brand = events.groupby("brand", observed=False)
    return pd.DataFrame(
        {
            "brand": brands,
            "tags": pd.Series(
                [choices[source][place] if source else [] for place, source in enumerate(sources)],
                dtype=object,
            ),
            "tag_source": sources,
            "text_count": by_brand.size().to_numpy(),
            "customer_count": by_brand["user"].nunique().to_numpy(),
            "rating": by_brand["rating"].mean().round(2).to_numpy(),
            "sentiment": by_brand["sentiment"].mean().round(3).to_numpy(),
            "cloud": pd.Series(
                clouds,
                dtype=object,
            ),
        }
    )


def _topic_praise(evidence: Evidence) -> sparse.csr_array:
    """Brands by topics: how many writers praise it, if they are enough and outnumber those who fault it."""
    said = evidence.topics.opinions
    texts, users = said["text"].to_numpy(int), evidence.user_of_text
    writers = np.where(users[texts] >= 0, users[texts], len(users) + texts)
    said = (
        said.assign(text=writers, brand=evidence.brand_of_text[texts]).drop_duplicates().query("brand >= 0")
    )
    shape, topics = (len(evidence.brands), len(evidence.topics.names)), pd.Index(evidence.topics.names)
    praise, blame = (
        from_pairs(side["brand"].to_numpy(), topics.get_indexer(side["tag"]), 1, shape)
        for side in (said[said["is_praise"]], said[~said["is_praise"]])
    )
    is_read = evidence.events["text"].astype("str").str.contains("[가-힣]", na=False).to_numpy(bool)
    read = np.bincount(evidence.brand_of_text[is_read] + 1, minlength=shape[0] + 1)[1:]
    is_supported = praise.toarray() >= LEAST_PRAISING_SHARE * read[:, None]
    return sparse.csr_array(praise.multiply(praise > blame).toarray() * is_supported)


def _praise(evidence: Evidence, held: sparse.csr_array) -> sparse.csr_array:
    """Brands by words: how many writers use the word in a positive clause. A nameless text is a writer."""
    brands, users = evidence.brand_of_text, evidence.user_of_text
    writers = np.where(users >= 0, users, len(users) + np.arange(len(users)))
    pairs, places = np.unique(brands * 2 * len(users) + writers, return_inverse=True)
    members = evidence.readings.members(places, len(pairs))
    is_positive = evidence.readings.sentiments[members.indices] >= NEUTRAL + CLEAR_LEANING
    praised = with_values(sparse.csr_array(with_values(members, is_positive) @ held), 1)
    known = np.flatnonzero(pairs >= 0)
    return (
        from_pairs(pairs[known] // (2 * len(users)), known, 1, (len(evidence.brands), len(pairs))) @ praised
    )


def _whole_words(
    evidence: Evidence, held: sparse.csr_array, words: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray]:
    """Clauses by words, and the words, with each piece of a word under the whole."""
    texts = evidence.events["text"].dropna()
    wholes = whole_words(words, texts.iloc[:: len(texts) // TEXTS_FOR_SPELLINGS + 1])
    spelt = np.array([wholes.get(word, word) for word in words], object)
    kept = np.flatnonzero([is_topic(word) for word in spelt])
    shown, columns = np.unique(spelt[kept], return_inverse=True)
    return with_values(
        sparse.csr_array(held @ from_pairs(kept, columns, 1, (len(words), len(shown)))), 1
    ), shown


def _clouds(matches: Matches, brands: np.ndarray, words: np.ndarray) -> list[list[list[object]]]:
    clouds, counts = [], matches.counts
    for place, brand in enumerate(brands):
        start, end = counts.indptr[place : place + 2]
        commonest = start + np.argsort(-counts.data[start:end], kind="stable")[: CLOUD_WORDS + 10]
        cloud = [
            [word, int(counts.data[entry]), round(float(matches.leanings.data[entry]) + NEUTRAL, 2)]
            for entry in commonest
            if not names_brand(word := words[counts.indices[entry]], brand)
        ]
        clouds.append(cloud[:CLOUD_WORDS])
    return clouds


@dataclass(frozen=True)
class Audiences:
    history: History
    tags: list[str]
    tags_of_brands: list[list[int]]
    matches: Matches

    @classmethod
    def of(cls, evidence: Evidence, history: History, brands: pd.DataFrame) -> Self:
        places = {
            tag: place for place, tag in enumerate(sorted({tag for tags in brands["tags"] for tag in tags}))
        }
        writers = np.where(evidence.events["is_repeat"], -1, evidence.user_of_text)
        matches = evidence.tag_matches(list(places), writers, history.size("user"))
        return cls(history, list(places), [[places[tag] for tag in tags] for tags in brands["tags"]], matches)

    def tables(self, size: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
        """The ranked audiences, the users above neutral for each brand, and each user's best brand or -1."""
        names, customers = self.history.names, self.history.firsts("brand").owned.T.tocsr()
        rows: list[tuple[object, ...]] = []
        counts = np.zeros(len(self.tags_of_brands), int)
        best, best_index = np.full(len(names["user"]), -1), np.full(len(names["user"]), NEUTRAL)
        for brand, tags in enumerate(self.tags_of_brands):
            if not tags:
                continue
            index, mentions = self.matches.index(tags)
            is_customer = customers[[brand]].toarray()[0] > 0
            users = ranked_audience(index, mentions, is_customer, size)
            for rank, (user, sides) in enumerate(
                zip(users, self.matches.clear_tags(users, tags), strict=True), 1
            ):
                reason = tag_reason(*([self.tags[tag] for tag in side] for side in sides))
                rows.append(
                    (
                        names["brand"][brand],
                        rank,
                        names["user"][user],
                        index[user],
                        mentions[user],
                        is_customer[user],
                        reason,
                    )
                )
            counts[brand] = np.count_nonzero(index > NEUTRAL)
            best[index > best_index] = brand
            best_index = np.maximum(index, best_index)
        return pd.DataFrame(rows, columns=AUDIENCE_COLUMNS), counts, best

    def nearest(self, best_matches: np.ndarray, settings: ConsumerSettings, report: Report) -> np.ndarray:
        """The name of each user's brand by KNN; None for a user who mentions no tag.

        A customer's class is the brand that they like best. With no customers at all, a user's class is the
        brand that they match best.
        """
        events = self.history.events
        liked = events[(events["brand"] >= 0) & ~(events["liking"] < NEUTRAL)]
        liking = liked["liking"].fillna(NEUTRAL).groupby([liked["user"], liked["brand"]]).sum()
        favourites = liking.sort_values(kind="stable").reset_index().drop_duplicates("user", keep="last")
        classes = np.full(len(best_matches), -1) if len(favourites) else best_matches
        classes[favourites["user"]] = favourites["brand"]
        asked = np.flatnonzero(np.diff(self.matches.counts.indptr))
        known, vectors = asked[classes[asked] >= 0], self.matches.leanings
        if len(favourites):
            report.trials += knn_trials(
                vectors[known], classes[known], self.tags_of_brands, settings.neighbours
            )
        itself = identity(len(classes))[asked][:, known]
        nearest = np.full(len(classes), -1)
        nearest[asked] = nearest_brands(
            vectors[known], classes[known], vectors[asked], settings.neighbours, itself
        )
        return np.append(self.history.names["brand"], np.array([None]))[nearest]
