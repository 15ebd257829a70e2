"""Reading the warehouse into `Facts`, in an order that no database or import changes."""

from collections.abc import Collection, Iterator
from datetime import date, datetime, time
from typing import Any

import numpy as np
import pandas as pd
import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.analysis.post_signals import read_post_signals
from ipsomun.analysis.product_names import names_by_text, search_for_names
from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.errors import UserError
from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.product_leads import product_leads
from ipsomun.subjects.upkeep import update_index
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.database import read_frame
from ipsomun.warehouse.outcomes import settled_outcomes
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.samples import FEWEST_DRAWN, blogger_weights, found_only_by_first_crawls
from ipsomun.warehouse.tables import blog_views
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts, fact_search_hits
from ipsomun.warehouse.tables.corrections import blogger_overrides
from ipsomun.warehouse.tables.profiles import analysis_profiles, analysis_signals
from ipsomun.warehouse.topics import Topic, corrected_topics
from ipsomun.workspace import Workspace
from scoring.influencers.facts import Counts, Facts
from scoring.influencers.posts.signals import FINGERPRINT_SIZE
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.product import Product

POST_COUNTS = ("image_count", "sticker_count", "gif_count", "video_count", "comment_count", "like_count")
TEXT_FIGURES = (
    *analysis_profiles.c["character_count", "word_count", "noun_count", "josa_count"],
    *analysis_profiles.c["objective_share", "ad_likeness"],
    analysis_signals.c.business_voice,
)
TEXTS_PER_FETCH = 10_000
POST_KEY = ["blog_id", "log_no"]


class NothingToRank(UserError):
    pass


def load_facts(workspace: Workspace, methods: Collection[str]) -> Facts:
    """With what each of `methods` needs to tell which posts are on a product."""
    read_post_signals(workspace)
    if "paper" in methods:
        search_for_names(workspace)
    update_index(workspace)  # Under either method, since search needs it.
    with workspace.warehouse.read() as connection:
        posts = _posts(connection)
        as_of = _as_of(connection, posts, workspace.settings.ranking.as_of)
        if as_of:
            posts = posts[~(posts["posted_at"] > as_of)].reset_index(drop=True)
        posts, terms, phrases, fingerprints = _with_texts(connection, posts)
        if not posts["is_read"].any():
            raise NothingToRank("ranking.error.nothing_to_rank")
        bloggers = _bloggers(connection, posts["blog_id"].unique(), as_of)
        bloggers["weight"] = _weights(connection, bloggers["blog_id"], posts)
        blogs, keys = pd.Index(bloggers["blog_id"]), pd.MultiIndex.from_frame(posts[POST_KEY])
        posts = posts.assign(
            blogger=blogs.get_indexer(posts["blog_id"]), age=_days(posts["posted_at"], as_of)
        )
        stored, dictionary = all_products(connection), user_dictionary(workspace)
        products = [Product.from_row(row, dictionary) for row in stored]
        hits, topics = _hits(connection, keys, products), _topics(connection, keys, products)
        index = SubjectIndex(workspace, connection)
        return Facts(
            as_of,
            products,
            bloggers,
            posts.join(_comment_tallies(connection, keys)),
            terms,
            phrases,
            fingerprints,
            hits,
            topics,
            _commenters(connection, blogs),
            _outcomes(connection, keys, blogs),
            _names(connection, posts) if "paper" in methods else None,
            product_leads(index, stored, posts, terms, hits) if "improved" in methods else None,
        )


def _posts(connection: sa.Connection) -> pd.DataFrame:
    post = fact_posts.c
    query = sa.select(
        *(post[name] for name in (*POST_KEY, "title", "posted_at", "observed_at", "text_key", "state")),
        *(sa.type_coerce(post[name], sa.Float).label(name) for name in POST_COUNTS),
        verdicts.sponsorship,
        verdicts.is_paid,
        verdicts.is_ad_by_paper,
        verdicts.disclosure_finding,
    ).select_from(verdicts.judged_posts)
    posts = read_frame(connection, query).sort_values(POST_KEY, ignore_index=True)
    return posts.assign(
        **{name: posts[name].clip(lower=0) for name in POST_COUNTS},
        title=posts["title"].fillna(""),
        number=pd.to_numeric(posts["log_no"], errors="coerce").astype(float).fillna(0),
        is_live=~posts["state"].isin(["private", "gone"]),
        is_paid=posts["is_paid"].astype(bool),
        is_judged=posts["sponsorship"] != "unknown",
        is_ad_by_paper=posts["is_ad_by_paper"].fillna(False).astype(bool),
        has_failed_disclosure=posts["disclosure_finding"] == "inadequate",
    )


def _as_of(connection: sa.Connection, posts: pd.DataFrame, chosen: date | None) -> datetime | None:
    if chosen:
        return datetime.combine(chosen, time(23, 59, 59), SEOUL)
    seen = [
        connection.scalar(sa.select(sa.func.max(table.c.observed_at)))
        for table in (fact_posts, fact_bloggers)
    ]
    if posts["posted_at"].notna().any():
        seen.append(posts["posted_at"].max().to_pydatetime())
    return max(filter(None, seen), default=None)


def _days(moments: pd.Series, as_of: datetime | None) -> Any:
    return (as_of - moments) / pd.Timedelta(days=1) if as_of else np.nan


def _with_texts(
    connection: sa.Connection, posts: pd.DataFrame
) -> tuple[pd.DataFrame, Counts, Counts, np.ndarray]:
    profile, signals = analysis_profiles.c, analysis_signals.c
    query = sa.select(
        profile.terms,
        signals.phrases,
        signals.fingerprint,
        profile.text_key,
        *TEXT_FIGURES,
    ).join_from(analysis_profiles, analysis_signals, signals.text_key == profile.text_key)
    # The first row stands for a post whose text was not read.
    phrases, prints, keys = [[b""]], [bytes(4 * FINGERPRINT_SIZE)], [-1]
    figures = [np.full((len(TEXT_FIGURES), 1), np.nan)]

    def term_batches() -> Iterator[list[bytes]]:
        yield [b""]
        for rows in connection.execute(query, execution_options={"yield_per": TEXTS_PER_FETCH}).partitions():
            columns = list(map(list, zip(*rows, strict=True)))
            phrases.append(columns[1])
            prints.extend(columns[2])
            keys.extend(columns[3])
            figures.append(np.array(columns[4:], float))
            yield columns[0]

    counted = unpack_counts(term_batches()), unpack_counts(phrases)
    rows = pd.Index(keys).get_indexer(posts["text_key"].fillna(-1).to_numpy(np.int64)).clip(0)
    names = [figure.name for figure in TEXT_FIGURES]
    posts = posts.assign(**dict(zip(names, np.hstack(figures)[:, rows], strict=True)), is_read=rows > 0)
    terms, found = (Counts(counts.matrix[rows], counts.ids) for counts in counted)
    return posts, terms, found, np.frombuffer(b"".join(prints), "<u4").reshape(-1, FINGERPRINT_SIZE)[rows]


def _bloggers(connection: sa.Connection, blog_ids: Any, as_of: datetime | None) -> pd.DataFrame:
    blogger, shown = fact_bloggers.c, blog_views.bloggers.c
    query = sa.select(
        *(blogger[name] for name in ("blog_id", "nickname", "blog_name", "state", "post_list_read_at")),
        sa.type_coerce(blogger.neighbor_count, sa.Float).label("neighbor_count"),
        shown.daily_visitors,
    ).join_from(fact_bloggers, blog_views.bloggers, shown.blog_id == blogger.blog_id)
    found = pd.DataFrame({"blog_id": blog_ids}).merge(read_frame(connection, query), how="left")
    allowed = connection.scalars(
        sa.select(blogger_overrides.c.blog_id).where(blogger_overrides.c.is_eligible)
    )
    return found.assign(
        daily_visitors=found["daily_visitors"].clip(lower=0).round(4),
        list_age=_days(found["post_list_read_at"], as_of),
        is_allowed=found["blog_id"].isin(list(allowed)),
    )


def _weights(connection: sa.Connection, blog_ids: pd.Series, posts: pd.DataFrame) -> pd.Series:
    """What an unfinished first crawl has read is measured against the others, where there are any."""
    weights = blog_ids.map(blogger_weights(connection)).astype(float).fillna(1)
    if not (new := found_only_by_first_crawls(connection)):
        return weights
    without_new = weights.where(~blog_ids.isin(new), 0)
    is_read = blog_ids.isin(posts["blog_id"][posts["is_read"]])
    return without_new if (without_new[is_read] > 0).sum() >= FEWEST_DRAWN else weights


def _comment_tallies(connection: sa.Connection, keys: pd.MultiIndex) -> pd.DataFrame:
    """Labelled comments are the readers' that have a label, and the blogger's own, which are never real."""
    comment = blog_views.comments.c
    is_own, is_readers = comment.is_owner.is_(True), comment.is_owner.is_not(True)
    conditions = {
        "own_comments": is_own,
        "readers_comments": is_readers & comment.is_real.is_not(None),
        "real_comments": is_readers & comment.is_real.is_(True),
        "real_positive_comments": is_readers & comment.is_real.is_(True) & comment.is_positive.is_(True),
    }
    query = sa.select(
        comment.blog_id,
        comment.log_no,
        sa.func.count().label("seen_comments"),
        *(sa.func.count().filter(condition).label(name) for name, condition in conditions.items()),
    ).group_by(comment.blog_id, comment.log_no)
    tallies = read_frame(connection, query).set_index(POST_KEY).astype(float).reindex(keys, fill_value=0)
    tallies["labelled_comments"] = tallies["own_comments"] + tallies["readers_comments"]
    return tallies.reset_index(drop=True)


def _positions(table: pd.DataFrame, keys: pd.MultiIndex) -> np.ndarray:
    return keys.get_indexer(pd.MultiIndex.from_frame(table[POST_KEY])) if len(table) else np.empty(0, int)


def _hits(connection: sa.Connection, keys: pd.MultiIndex, products: list[Product]) -> pd.DataFrame:
    found = read_frame(
        connection, sa.select(*(fact_search_hits.c[name] for name in (*POST_KEY, "product_key")))
    )
    return _pairs(found, keys, products)


def _topics(connection: sa.Connection, keys: pd.MultiIndex, products: list[Product]) -> pd.DataFrame:
    said = corrected_topics(connection)
    found = pd.DataFrame(list(said), columns=Topic._fields)
    return _pairs(found, keys, products, is_on_topic=np.array(list(said.values()), bool))


def _pairs(found: pd.DataFrame, keys: pd.MultiIndex, products: list[Product], **more: Any) -> pd.DataFrame:
    """The rows whose post and product are both ranked, by their positions."""
    product = pd.Index([product.key for product in products]).get_indexer(found["product_key"])
    pairs = pd.DataFrame({"post": _positions(found, keys), "product": product, **more})
    is_ranked = (pairs[["post", "product"]] >= 0).all(axis=1)
    return pairs[is_ranked].sort_values(["product", "post"], ignore_index=True)


def _names(connection: sa.Connection, posts: pd.DataFrame) -> Counts:
    packed = names_by_text(connection)
    return unpack_counts([[packed.get(key, b"") for key in posts["text_key"].fillna(-1).tolist()]])


def _commenters(connection: sa.Connection, blogs: pd.Index) -> pd.DataFrame:
    comment = blog_views.comments.c
    query = (
        sa.select(
            comment.blog_id,
            comment.author_id,
            sa.func.count().label("comment_count"),
            sa.func.count(comment.log_no.distinct()).label("post_count"),
        )
        .where(comment.author_id != comment.blog_id, comment.is_owner.is_not(True))
        .group_by(comment.blog_id, comment.author_id)
    )
    found = read_frame(connection, query).astype({"comment_count": int, "post_count": int})
    found["blogger"] = blogs.get_indexer(found["blog_id"])
    return found[found["blogger"] >= 0]


def _outcomes(connection: sa.Connection, keys: pd.MultiIndex, blogs: pd.Index) -> pd.DataFrame:
    figures = ["clicks", "orders", "revenue", "would_buy_votes"]
    found = pd.DataFrame(settled_outcomes(connection), columns=[*POST_KEY, *figures]).sort_values(POST_KEY)
    outcomes = found[figures].astype(float).rename(columns={"would_buy_votes": "would_buy"})
    outcomes = outcomes.assign(blogger=blogs.get_indexer(found["blog_id"]), post=_positions(found, keys))
    return outcomes[outcomes["blogger"] >= 0]
