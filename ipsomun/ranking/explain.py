"""One blogger's score for one product, taken apart."""

import numpy as np

from ipsomun.errors import UserError
from ipsomun.ranking.explained_posts import copied_posts, explained_posts
from ipsomun.ranking.named_blogger import known_blogger
from ipsomun.ranking.product_list import Filters, lines_of, scored_placings
from ipsomun.ranking.records import Explanation, Movement, Part, Placing, Summary
from ipsomun.ranking.stored_run import StoredRun, published_run
from ipsomun.warehouse.products import StoredProduct, find_product
from ipsomun.workspace import Workspace
from scoring.notes import Note

FEWEST_POSTS = 3
SMALLEST_CHANGE = 0.002


class Standing(Placing):
    parts: dict[str, float]


def explain(workspace: Workspace, blog_id: str, product: str, method: str | None = None) -> Explanation:
    """The blogger's line in the list, with all that lies behind it.

    `rank` is among those who can be hired, and None for a blogger who cannot.
    """
    with published_run(workspace, method) as stored:
        found = find_product(stored.connection, product)
        blog_id = known_blogger(stored.connection, blog_id)
        if (standing := _standing(stored, found, blog_id)) is None:
            raise UserError("ranking.error.unscored", blog_id=blog_id)
        summary = stored.summaries("blog_id", [blog_id])[blog_id]
        [line] = lines_of(stored, found, [standing])
        return {
            **line,
            "parts": [{"part": part, "value": value} for part, value in standing["parts"].items()],
            "weights": stored.run["summary"]["weights"],
            "posts": explained_posts(stored, found, blog_id, standing["nearest_key"]),
            "close_log_nos": sorted(
                post.log_no for post in stored.close_posts(found) or () if post.blog_id == blog_id
            ),
            "unknown": _unknown(summary, found),
            "movement": _movement(stored, found, blog_id, standing),
            "copies": copied_posts(stored, blog_id),
        }


def _standing(stored: StoredRun, product: StoredProduct, blog_id: str) -> Standing | None:
    summary = stored.summaries("blog_id", [blog_id]).get(blog_id)
    if not summary or not stored.is_known[summary["position"]]:
        return None
    is_eligible = summary["is_eligible"]
    [placing] = scored_placings(stored, product, None, Filters(include_ineligible=not is_eligible), [blog_id])
    blogger = np.array([summary["position"]])
    column = stored.model.fill.column(stored.target(product), blogger)
    parts = column.parts_of(column.rows_of(blogger)[0])
    return {**placing, "rank": placing["rank"] if is_eligible else None, "parts": parts}


def _unknown(summary: Summary, product: StoredProduct) -> list[Note]:
    gaps = {
        "unknown_visitors": summary["daily_visitors"] is None,
        "unknown_comments": summary["real_comment_share"] is None,
        "unknown_activity": summary["posts_per_month"] is None,
        "unknown_sponsored": not summary["sponsored_share"],
        "kind_unknown": product["is_it"] is None,
    }
    notes: list[Note] = [Note(code) for code, is_missing in gaps.items() if is_missing]
    if summary["post_count"] < FEWEST_POSTS:
        notes.append(Note("thin_evidence", count=summary["post_count"]))
    return notes


def _movement(stored: StoredRun, product: StoredProduct, blog_id: str, now: Standing) -> Movement | None:
    """Against the last run whose results differed."""
    if (earlier := stored.earlier()) is None:
        return None
    before = _standing(earlier, product, blog_id) if product["product_key"] in earlier.positions else None
    movement: Movement = {
        "as_of_before": earlier.run["as_of"],
        "rank_before": None,
        "score_before": None,
        "changes": [],
        "notes": [Note("newly_known")],
    }
    if before is None:
        return movement
    differences = {
        part: round(now["parts"].get(part, 0) - before["parts"].get(part, 0), 6)
        for part in now["parts"] | before["parts"]
    }
    changes: list[Part] = [
        {"part": part, "value": differences[part]}
        for part in sorted(differences, key=lambda part: -abs(differences[part]))
        if differences[part]
    ]
    notes = [_rank_change(before["rank"], now["rank"])] if before["rank"] or now["rank"] else []
    if before["post_count"] != now["post_count"]:
        notes.append(Note("posts_changed", before=before["post_count"], after=now["post_count"]))
    if abs(now["pcr_score"] - before["pcr_score"]) >= SMALLEST_CHANGE:
        notes.append(
            Note("part_changed", part=Note(f"ranking.name.{changes[0]['part']}"), change=changes[0]["value"])
        )
    elif before["rank"] and now["rank"] and before["rank"] != now["rank"]:
        notes.append(Note("others_moved"))
    made = [(run["settings"], run["models"], run["summary"]["weights"]) for run in (earlier.run, stored.run)]
    if made[0] != made[1]:
        notes.append(Note("settings_changed"))
    return {
        **movement,
        "rank_before": before["rank"],
        "score_before": before["pcr_score"],
        "changes": changes,
        "notes": notes,
    }


def _rank_change(before: int | None, after: int | None) -> Note:
    if before is None or after is None:
        return Note("became_eligible" if before is None else "became_ineligible")
    code = "unmoved" if before == after else "rose" if after < before else "fell"
    return Note(code, before=before, after=after)
