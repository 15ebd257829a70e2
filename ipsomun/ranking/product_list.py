"""Reading a product's list from the published run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from crawlers.naver_blog.site import POSTS, SEARCH_SOURCES
from ipsomun.collecting.progress import reading_notes
from ipsomun.collecting.source_health import source_health
from ipsomun.errors import UserError
from ipsomun.products.warnings import is_emptied_by_excluded_words
from ipsomun.ranking.list_gaps import run_notes_for
from ipsomun.ranking.list_lines import as_records, make_line
from ipsomun.ranking.records import (
    Line,
    Placing,
)
from ipsomun.ranking.stored_posts import counted_posts, is_named_by, subject_posts
from ipsomun.ranking.stored_run import StoredRun, allowed_key, published_run
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.products import StoredProduct, find_product
from ipsomun.warehouse.tables.rankings import (
    is_banned,
    result_bloggers,
    result_products,
    result_rankings,
)
from ipsomun.workspace import Workspace
from scoring.influencers.settings import SIZE_BANDS, TOP, TOP_OF_A_SIZE
from scoring.notes import Note

if TYPE_CHECKING:
    import numpy as np

    from scoring.influencers.matrix.column import Column, Target


@dataclass(frozen=True)
class Filters:
    """Who may be listed. What is unknown passes a limit on it, except a minimum of visitors."""

    min_visitors: float | None = None
    max_visitors: float | None = None
    max_sponsored_share: float | None = None
    is_observed: bool | None = None
    include_ineligible: bool = False
    include_unknown_visitors: bool = False

    def __post_init__(self) -> None:
        if self.max_visitors is not None and (self.min_visitors or 0) > self.max_visitors:
            raise UserError("ranking.error.limits_crossed")

    @property
    def lists_strangers(self) -> bool:
        """Those who never wrote on the subject are listed only for somebody who asks for them."""
        return self.include_ineligible or self.is_observed is False

    def passing(self, stored: StoredRun, target: "Target") -> "np.ndarray":
        """By the blogger's position."""
        import numpy as np

        model = stored.model
        passes = (stored.is_known if self.include_ineligible else stored.is_eligible).copy()
        if self.min_visitors:
            is_excused = np.isnan(model.daily_visitors) & self.include_unknown_visitors
            passes &= (model.daily_visitors >= self.min_visitors) | is_excused
        if self.max_visitors is not None:
            passes[model.daily_visitors > self.max_visitors] = False
        if self.max_sponsored_share is not None:
            passes[stored.sponsored_shares > self.max_sponsored_share] = False
        if self.is_observed is not None:
            passes &= np.isin(np.arange(len(passes)), model.writers(target)) == self.is_observed
        return passes


ELIGIBLE = Filters()
FILLED_LIST_NOTES = ("none_wrote", "few_wrote", "nothing_alike")
EMPTY_LIST_NOTES = ("nobody_fits", "nobody_fits_description", "all_excluded")


def ranking_rows(
    workspace: Workspace,
    product: str,
    *,
    top: int | None = TOP,
    method: str | None = None,
    blog_ids: Sequence[str] | None = None,
    **limits: Any,
) -> list[Line]:
    """The best `top` bloggers, or all. `limits` are the fields of `Filters`.

    `rank` counts among those who pass the filters, and `blog_ids` then picks some of their lines.
    Those of them who never wrote on the subject come after all who did.
    """
    if top is not None and top < 1:
        raise UserError("ranking.error.no_places")
    filters = Filters(**limits)
    with published_run(workspace, method) as stored:
        found = find_product(stored.connection, product)
        return _ranked(stored, found, top, filters, blog_ids)


def best_of_each_size(
    workspace: Workspace, product: str, *, top: int = TOP_OF_A_SIZE, method: str | None = None, **limits: Any
) -> list[Line]:
    """The best `top` of each size band, smallest first, ranked among all who pass `limits`."""
    with published_run(workspace, method) as stored:
        return _by_size(stored, find_product(stored.connection, product), top, Filters(**limits))


def rows_and_sizes(
    workspace: Workspace, product: str, *, top: int, method: str | None = None, **limits: Any
) -> tuple[list[Line], list[Line]]:
    """Both of the above from one reading, so that a new product's posts are found once."""
    filters = Filters(**limits)
    with published_run(workspace, method) as stored:
        found = find_product(stored.connection, product)
        return _ranked(stored, found, top, filters, None), _by_size(stored, found, TOP_OF_A_SIZE, filters)


def _ranked(
    stored: StoredRun,
    product: StoredProduct,
    top: int | None,
    filters: Filters,
    blog_ids: Sequence[str] | None,
) -> list[Line]:
    placings = None
    if top and filters == ELIGIBLE and blog_ids is None:
        placings = _stored_placings(stored, product, top)
    return lines_of(stored, product, placings or scored_placings(stored, product, top, filters, blog_ids))


def _by_size(stored: StoredRun, product: StoredProduct, top: int, filters: Filters) -> list[Line]:
    import numpy as np

    target = stored.target(product)
    column, rows = _in_order(stored, target, filters, None)
    visitors = stored.model.daily_visitors[column.bloggers[rows]]
    bands = np.where(np.isnan(visitors), 0, np.digitize(visitors, list(SIZE_BANDS.values())))
    places = np.concatenate([np.flatnonzero(bands == band + 1)[:top] for band in range(len(SIZE_BANDS))])
    return lines_of(stored, product, _placings(stored, target, column, rows, places + 1))


def ranking_notes(workspace: Workspace, product: str, method: str | None = None) -> list[Note]:
    """What a reader of the product's list should know."""
    with published_run(workspace, method) as stored:
        found = find_product(stored.connection, product)
        query = stored.select(result_products, result_products.c.notes)
        notes = stored.connection.scalar(query.where(result_products.c.product_key == found["product_key"]))
        listed = _stored_placings(stored, found, TOP) or scored_placings(stored, found, TOP)
        is_by_subject = stored.close_posts(found) is not None
        if is_by_subject:
            notes = _subject_notes(notes, listed)
            if _rests_on_description(stored, found, listed):
                notes.insert(0, Note("by_description"))
        elif notes is None:
            similar = stored.target(found).similar
            notes = [Note("new_product"), *([] if similar and len(similar[0]) else [Note("nothing_alike")])]
        of_run = run_notes_for(stored, found) if listed else []
        is_provisional = stored.is_provisional(found)
        of_crawl = (
            [Note("provisional")] if is_provisional else reading_notes(stored.connection, found["name"])
        )
    if is_by_subject and not listed:
        notes = [_why_empty(workspace, found), *notes]
    elif len(listed) < TOP:
        notes = [Note("few_qualify", count=len(listed)), *notes]
    # The ways of searching have one name, so two that failed alike are told once.
    unread = {
        (health["source"] == POSTS, health["state"]): _unread(health["source"], health["state"])
        for health in source_health(workspace)
        if not health["is_ok"] and health["source"] in (*SEARCH_SOURCES, POSTS)
    }
    return [*map(_with_sayable_senses, notes), *of_crawl, *unread.values(), *of_run]


def _why_empty(workspace: Workspace, product: StoredProduct) -> Note:
    if is_emptied_by_excluded_words(workspace, product):
        return Note("all_excluded", words=product["excluded_words"])
    return Note("nobody_fits_description" if product["description"] else "nobody_fits")


def _rests_on_description(stored: StoredRun, product: StoredProduct, listed: list[Placing]) -> bool:
    if not product["description"] or not listed or any(placing["post_count"] for placing in listed):
        return False
    summaries = stored.summaries("position", (placing["blogger"] for placing in listed))
    return not is_named_by(stored, product, {summary["blog_id"] for summary in summaries.values()})


def _subject_notes(stored_notes: list[Note] | None, listed: list[Placing]) -> list[Note]:
    """For a list that holds only those who write on the subject."""
    notes = [note for note in stored_notes or () if note["code"] not in FILLED_LIST_NOTES]
    if not listed:
        return notes
    if len(listed) < TOP:
        notes.insert(0, Note("few_fit"))
    return [Note("new_by_subject"), *notes] if stored_notes is None else notes


def _unread(source: str, state: str) -> Note:
    what = Note("ranking.source.posts" if source == POSTS else "ranking.source.search")
    return Note("source_unread", source=source, what=what, state=Note(f"operations.health_state.{state}"))


def _with_sayable_senses(note: Note) -> Note:
    """A sense is stored as its words and share, without a code."""
    if note["code"] != "several_senses":
        return note
    return Note("several_senses", senses=[Note("ranking.sense", **sense) for sense in note["senses"]])


def scored_placings(
    stored: StoredRun,
    product: StoredProduct,
    top: int | None,
    filters: Filters = ELIGIBLE,
    blog_ids: Sequence[str] | None = None,
) -> list[Placing]:
    """Scored now, from the run's fill."""
    import numpy as np

    target = stored.target(product)
    column, rows = _in_order(stored, target, filters, None if blog_ids else top, is_whole=bool(blog_ids))
    if blog_ids:
        others = filters.passing(stored, target)
        others[column.bloggers[rows]] = False
        rows = np.append(rows, column.best(others, None))
    ranks = np.arange(len(rows)) + 1
    if blog_ids is not None:
        asked = [summary["position"] for summary in stored.summaries("blog_id", blog_ids).values()]
        ranks = ranks[np.isin(column.bloggers[rows], asked)][:top]
    return _placings(stored, target, column, rows, ranks)


def _in_order(
    stored: StoredRun, target: "Target", filters: Filters, top: int | None, *, is_whole: bool = False
) -> "tuple[Column, np.ndarray]":
    """Only a whole column is sure to have the bloggers who are not listed."""
    passes = filters.passing(stored, target)
    is_listed = passes if filters.lists_strangers else passes & stored.model.is_on_subject(target)
    column = stored.model.fill.column(target, (stored.model.has_posts & (is_listed | is_whole)).nonzero()[0])
    return column, column.best(is_listed, top)


def _placings(
    stored: StoredRun, target: "Target", column: "Column", rows: "np.ndarray", ranks: "np.ndarray"
) -> list[Placing]:
    keys = {position: key for key, position in stored.positions.items()}
    placings = as_records(stored.model.placings(target, column, rows[ranks - 1]) | {"rank": ranks})
    return [cast(Placing, placing | {"nearest_key": keys.get(placing["nearest"])}) for placing in placings]


def lines_of(stored: StoredRun, product: StoredProduct, placings: list[Placing]) -> list[Line]:
    summaries = stored.summaries("position", (placing["blogger"] for placing in placings))
    placings = [placing for placing in placings if placing["blogger"] in summaries]
    cited = {
        summaries[placing["blogger"]]["blog_id"]: placing["nearest_key"] or product["product_key"]
        for placing in placings
        if placing["nearest_key"] in stored.products or placing["post_count"]
    }
    posts, run = counted_posts(stored, product, cited), stored.run
    close = subject_posts(stored, product, {summary["blog_id"] for summary in summaries.values()})
    common = {
        "product": product["name"],
        "method": run["name"],
        "as_of": stored.as_of(product),
        "run_id": run["run_id"],
        "is_provisional": stored.is_provisional(product),
    }
    lines = []
    for placing in placings:
        summary, nearest = summaries[placing["blogger"]], stored.products.get(placing["nearest_key"] or "")
        own_close = close[summary["blog_id"]]
        lines.append(
            make_line(
                {**summary, **placing, **common, "close_post_count": len(own_close)},
                posts[summary["blog_id"]] or own_close,
                nearest["name"] if nearest else None,
            )
        )
    return lines


def _stored_placings(stored: StoredRun, product: StoredProduct, top: int) -> list[Placing] | None:
    """None where the stored places do not reach, or a change since the run may have let somebody in."""
    if not stored.is_current(product) or stored.topics.changed(product):
        return None
    allowed = [blog_id for blog_id, ruling in stored.rulings.items() if ruling["is_eligible"]]
    if allowed_key(stored.summaries("blog_id", allowed)) != stored.run["summary"]["allowed_key"]:
        return None
    place, blogger = result_rankings.c, result_bloggers.c
    query = (
        stored.select(result_rankings, *place, blogger.position.label("blogger"))
        .join_from(
            result_rankings,
            result_bloggers,
            (blogger.run_id == place.run_id) & (blogger.blog_id == place.blog_id),
        )
        .where(place.product_key == product["product_key"], ~is_banned)
    )
    rows = read_rows(stored.connection, query.order_by(place.place).limit(top))
    placings = [cast(Placing, row | {"rank": rank}) for rank, row in enumerate(rows, 1)]
    return placings if len(placings) == top else None
