"""Facts as users see them: with the analysis, and with people's corrections on top."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse import verdicts
from ipsomun.warehouse.schema import view
from ipsomun.warehouse.tables.blog import (
    fact_bloggers,
    fact_comment_readings,
    fact_comments,
    fact_posts,
    fact_texts,
    fact_visitors,
)
from ipsomun.warehouse.tables.corrections import comment_corrections
from ipsomun.warehouse.tables.profiles import analysis_comments
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts

VISITOR_DAYS = 7

_post, _comment, _blogger = fact_posts.c, fact_comments.c, fact_bloggers.c


def _share(condition: Any) -> Any:
    """The share of rows where `condition` holds, among those where it is known."""
    return sa.cast(sa.func.avg(sa.case((condition, 1.0), (~condition, 0.0))), sa.Float)


posts = view(
    "posts",
    "Blog posts, each with its verdict.",
    sa.select(
        _post.blog_id,
        _post.log_no,
        ("https://blog.naver.com/" + _post.blog_id + "/" + _post.log_no).label("url"),
        _post.title,
        sa.select(fact_texts.c.text).where(fact_texts.c.text_key == _post.text_key).label("text"),
        _post.posted_at,
        _post.image_count,
        _post.sticker_count,
        _post.gif_count,
        _post.video_count,
        _post.comment_count,
        _post.like_count,
        verdicts.sponsorship,
        sa.case(
            (verdicts.correction.is_not(None), "corrected by a person"),
            else_=analysis_verdicts.c.sponsorship_evidence,
        ).label("sponsorship_evidence"),
        verdicts.disclosure_finding,
        verdicts.disclosure_reason,
        _post.paragraph_count,
        _post.state,
        _post.observed_at,
        _post.ad_mark,
    ).select_from(verdicts.judged_posts),
    ("blog_id", "log_no"),
    messages={
        "sponsorship_evidence": verdicts.evidence,
        "disclosure_reason": "analysis.disclosure." + verdicts.disclosure_code,
    },
    url="The post's address.",
    text="The post's text; null until it is read. A file may have appended OCR output.",
    sponsorship="sponsored, affiliate, self_paid, none_found or unknown. none_found does not mean unpaid.",
    sponsorship_evidence="The words, banner host or image, and where in the post.",
    disclosure_finding="no_problem_found, inadequate or unclear; null if none is owed.",
    disclosure_reason="Why, by the rule in force on the post's date.",
)

_reading, _twin = fact_comment_readings.c, fact_comments.alias("twin").c
# A later reading of the whole list did not find it: it was deleted, or edited into another.
_is_gone = (
    sa.exists()
    .where(
        verdicts.same_post(fact_comments, fact_comment_readings),
        sa.func.coalesce(
            _comment.observed_at < _reading.began_at, _comment.written_at < _reading.began_at, True
        ),
        (_reading.first_written_at > sa.func.coalesce(_comment.observed_at, _comment.written_at)).is_not(
            True
        ),
        _reading.unordered_count.is_(None)
        | sa.exists()
        .where(
            verdicts.same_post(fact_posts, fact_comment_readings),
            _post.comment_count <= _reading.unordered_count,
        )
        .correlate(fact_comment_readings),
    )
    .correlate(fact_comments)
)
# Undated files cannot say which wording is the newer, but one writer at one place and time wrote once.
_is_repeat = (
    _comment.observed_at.is_(None)
    & _comment.author_id.is_not(None)
    & sa.exists()
    .where(
        *(_twin[name] == _comment[name] for name in ("blog_id", "log_no", "position", "author_id")),
        _twin.written_at.is_not_distinct_from(_comment.written_at),
        _twin.observed_at.is_(None),
        _twin.comment_id > _comment.comment_id,
    )
    .correlate(fact_comments)
)
_is_standing = ~_is_gone & ~_is_repeat
_labelled_comments = fact_comments.outerjoin(
    analysis_comments, analysis_comments.c.text_key == _comment.text_key
).outerjoin(comment_corrections, comment_corrections.c.comment_id == _comment.comment_id)
_is_real = sa.func.coalesce(comment_corrections.c.is_real, analysis_comments.c.real_probability >= 0.5)
_is_positive = sa.func.coalesce(
    comment_corrections.c.is_positive, analysis_comments.c.positive_probability >= 0.5
)

comments = view(
    "comments",
    "Comments, each with its labels, without those found to be gone from the site.",
    sa.select(
        _comment.comment_id,
        _comment.blog_id,
        _comment.log_no,
        _comment.text,
        _comment.is_owner,
        _is_real.label("is_real"),
        _is_positive.label("is_positive"),
        _comment.is_reply,
        _comment.author_id,
        _comment.position,
        _comment.written_at,
        comment_corrections.c.comment_id.is_not(None).label("is_corrected"),
    )
    .select_from(_labelled_comments)
    .where(_is_standing),
    ("blog_id", "log_no", "position", "comment_id"),
    is_real="It shows interest in the product, by a model or a person's correction; null until labelled.",
    is_corrected="A person corrected its labels.",
    is_positive="It is positive, by a model or a person's correction; null until labelled.",
)

_last_readings = (
    sa.select(fact_visitors.c.visitors)
    .where(fact_visitors.c.blog_id == _blogger.blog_id)
    .order_by(fact_visitors.c.day.desc())
    .limit(VISITOR_DAYS)
    .correlate(fact_bloggers)
    .subquery()
)

bloggers = view(
    "bloggers",
    "Bloggers, with figures over all that is known of them.",
    sa.select(
        _blogger.blog_id,
        _blogger.nickname,
        sa.func.coalesce(
            sa.select(sa.cast(sa.func.avg(_last_readings.c.visitors), sa.Float)).scalar_subquery(),
            _blogger.mean_daily_visitors,
        ).label("daily_visitors"),
        _blogger.neighbor_count,
        sa.select(sa.func.count()).where(_post.blog_id == _blogger.blog_id).label("post_count"),
        sa.select(_share(verdicts.is_paid))
        .select_from(verdicts.judged_posts)
        .where(_post.blog_id == _blogger.blog_id, verdicts.sponsorship != "unknown")
        .label("sponsored_share"),
        sa.select(_share(_is_real))
        .select_from(_labelled_comments)
        .where(_comment.blog_id == _blogger.blog_id, _comment.is_owner.is_not(True), _is_standing)
        .label("real_comment_share"),
        _blogger.category,
        _blogger.total_visitors,
        _blogger.is_counter_hidden,
        _blogger.state,
        _blogger.observed_at,
    ),
    ("blog_id",),
    daily_visitors=f"The mean of the last {VISITOR_DAYS} days read, else a file's figure. Null is not zero.",
    post_count="Posts that the warehouse knows, which may be few of those on the blog.",
    sponsored_share="The share of judged posts that are sponsored or affiliate.",
    real_comment_share="The share of readers' labelled comments that are real.",
)
