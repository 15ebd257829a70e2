"""One blogger, and a person's corrections of what we found."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query
from markupsafe import Markup
from starlette.responses import Response

from crawlers.naver_blog.addresses import parse_address
from ipsomun.analysis.corrections import (
    correct_comment,
    correct_post,
    correct_topic,
    rule_on_blogger,
    topics_corrected,
)
from ipsomun.campaigns.memory.past import Past, pasts_of
from ipsomun.market.brands.sponsors import blogger_sponsors
from ipsomun.market.positions.records import record_of
from ipsomun.messages.wording import Wording
from ipsomun.ranking.blogger_facts import (
    BloggerPost,
    VisitorDay,
    blogger_facts,
    blogger_posts,
    comments_by_post,
)
from ipsomun.ranking.explain import explain
from ipsomun.ranking.matrix import blogger_summary, heat_map, similar_bloggers
from ipsomun.web.charts import Point, plot
from ipsomun.web.forms import Posted, Text
from ipsomun.web.language import day, number
from ipsomun.web.listing import page_of
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.selection import Selected, Selection
from scoring.sponsorship.evidence import PAID, VERDICTS

router = APIRouter()
POSTS_A_PAGE = 10
COMMENTS_A_POST = 8
CHARTED_POSTS = 200
BEST_PRODUCTS = 6
COMMENT_LABELS: dict[str, dict[str, Any]] = {
    "real": {"is_real": True},
    "fake": {"is_real": False},
    "positive": {"is_positive": True},
    "negative": {"is_positive": False},
    "undo": {},
}


@router.get("/blogger")
def blogger(
    current: CurrentPage,
    selected: Selected,
    id: Text,
    post: Annotated[list[Text] | None, Query()] = None,
    page: int = 1,
    whole: bool = False,
) -> Response:
    """`post` narrows the list to the posts behind one figure. The `whole` page also has similar bloggers."""
    workspace = current.workspace
    facts = blogger_facts(workspace, id) or blogger_facts(workspace, parse_address(id).blog_id)
    if facts is None:
        raise Refusal(404, "ranking.blogger.unknown", blog_id=id)
    blog_id = facts["blog_id"]
    posts = blogger_posts(workspace, blog_id)
    shown = page_of([row for row in posts if not post or row["log_no"] in post], page, POSTS_A_PAGE)
    scores = _scored(current, selected, blog_id, whole)
    product = scores["scored"]["product"] if scores["scored"] else selected.product
    return current.show(
        "blogger",
        selected=selected,
        shown_run=selected.dated([scores["scored"]]) if scores["scored"] else selected.run,
        facts=facts,
        past=pasts_of(workspace, [blog_id]).get(blog_id) or Past(),
        record=record_of(workspace, blog_id),
        sponsors=blogger_sponsors(workspace, blog_id),
        posts=shown,
        last_post_at=posts[0]["posted_at"] if posts else None,
        is_narrowed=bool(post),
        comments=comments_by_post(workspace, blog_id, [row["log_no"] for row in shown.rows]),
        most_comments=None if post and len(post) == 1 else COMMENTS_A_POST,
        visitor_chart=_visitor_chart(facts["visitor_days"], current.wording),
        reaction_chart=_reaction_chart(posts, current.wording),
        verdicts=VERDICTS,
        topics=topics_corrected(workspace, blog_id, product) if product else {},
        **scores,
    )


@router.post("/blogger/rule")
def rule(
    current: CurrentPage,
    id: Posted,
    ruling: Annotated[Literal["ban", "allow", "undo"], Form()],
    reason: Annotated[Text, Form(max_length=500)] = "",
    product: Posted = "",
) -> Response:
    is_eligible = None if ruling == "undo" else ruling == "allow"
    rule_on_blogger(current.workspace, id, is_eligible, reason.strip() or None, by=current.user)
    return current.go("/blogger", id=id, product=product, done=ruling)


@router.post("/blogger/post")
def relabel_post(
    current: CurrentPage, id: Posted, log_no: Posted, sponsorship: Posted = "", product: Posted = ""
) -> Response:
    correct_post(current.workspace, id, log_no, sponsorship or None, by=current.user)
    return current.go("/blogger", "posts", id=id, product=product, post=log_no, done="corrected")


@router.post("/blogger/topic")
def relabel_topic(
    current: CurrentPage,
    id: Posted,
    log_no: Posted,
    product: Posted,
    topic: Annotated[Literal["on", "off", "undo"], Form()],
) -> Response:
    is_on = None if topic == "undo" else topic == "on"
    correct_topic(current.workspace, id, log_no, product, is_on, by=current.user)
    done = "topic_undone" if is_on is None else "corrected"
    return current.go("/blogger", "posts", id=id, product=product, post=log_no, done=done)


@router.post("/blogger/comment")
def relabel_comment(
    current: CurrentPage, id: Posted, log_no: Posted, comment_id: Posted, label: Posted, product: Posted = ""
) -> Response:
    if label not in COMMENT_LABELS:
        raise Refusal(400, "pages.error.bad_field", problems=[])
    correct_comment(current.workspace, comment_id, **COMMENT_LABELS[label], by=current.user)
    return current.go("/blogger", f"c{comment_id}", id=id, product=product, post=log_no, done="corrected")


def _scored(current: Page, selected: Selection, blog_id: str, whole: bool) -> dict[str, Any]:
    """An applicant who was crawled since the last run has facts, but no score yet."""
    workspace, method = current.workspace, selected.method
    if not selected.is_ranked or blogger_summary(workspace, blog_id, method) is None:
        return {"scored": None}
    cells = heat_map(workspace, [blog_id], None, method)
    best = sorted(cells, key=lambda cell: -cell["pcr_score"])[:BEST_PRODUCTS]
    is_chosen = bool(current.request.query_params.get("product"))
    product = selected.product if is_chosen or not best else best[0]["product"]
    return {
        "scored": explain(workspace, blog_id, product, method),
        "best_products": best,
        "similar": similar_bloggers(workspace, blog_id, method=method) if whole else None,
    }


def _visitor_chart(days: list[VisitorDay], t: Wording) -> Markup | None:
    points = [
        Point(row["day"].toordinal(), row["visitors"], f"{row['day']}: {row['visitors']:,}") for row in days
    ]
    return plot(points, t("ranking.blogger.visitors"), _name_day, is_joined=True) if points else None


def _reaction_chart(posts: list[BloggerPost], t: Wording) -> Markup | None:
    points = [
        Point(
            post["posted_at"].toordinal(),
            (post["like_count"] or 0) + (post["comment_count"] or 0),
            f"{day(post['posted_at'])} {post['title'] or ''}\n"
            + t(
                "ranking.post.reactions",
                likes=number(post["like_count"]),
                comments=number(post["comment_count"]),
            ),
            "paid" if post["sponsorship"] in PAID else "",
        )
        for post in posts[:CHARTED_POSTS]
        if post["posted_at"] and (post["like_count"], post["comment_count"]) != (None, None)
    ]
    return plot(points, t("ranking.blogger.reactions"), _name_day) if points else None


def _name_day(ordinal: float) -> str:
    return date.fromordinal(int(ordinal)).isoformat()
