"""A post's verdict as everything must read it: ours, unless a person corrected it.

Select these columns from `judged_posts`.
"""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.corrections import post_corrections
from ipsomun.warehouse.tables.sponsorship import analysis_verdicts
from scoring.notes import Note
from scoring.sponsorship.evidence import PAID


def same_post(left: Any, right: Any) -> sa.ColumnElement[bool]:
    return (left.c.blog_id == right.c.blog_id) & (left.c.log_no == right.c.log_no)


def is_among(table: sa.Table, keys: list[tuple[str, str]]) -> sa.ColumnElement[bool]:
    # SQLite uses no index for a list of tuples, so the blogs are also listed alone.
    blog_id, log_no = table.c.blog_id, table.c.log_no
    return blog_id.in_({key[0] for key in keys}) & sa.tuple_(blog_id, log_no).in_(keys)


judged_posts = fact_posts.outerjoin(analysis_verdicts, same_post(fact_posts, analysis_verdicts)).outerjoin(
    post_corrections, same_post(fact_posts, post_corrections)
)
_ours = analysis_verdicts.c

correction = post_corrections.c.sponsorship.label("correction")
sponsorship = sa.func.coalesce(correction, _ours.sponsorship, "unknown").label("sponsorship")
is_awaited = sa.func.coalesce(correction, _ours.sponsorship).is_(None).label("is_awaited")
is_paid = sponsorship.in_(PAID).label("is_paid")
is_ad_by_paper = sa.func.coalesce(correction.in_(PAID), _ours.is_ad_by_paper).label("is_ad_by_paper")
_corrected = sa.literal(Note("analysis.evidence.corrected"), Json)
evidence = sa.case((correction.is_(None), _ours.evidence), else_=_corrected).label("evidence")
# A post that a person found unpaid owes no disclosure.
disclosure_code = sa.case((is_paid, _ours.disclosure_code)).label("disclosure_code")
disclosure_finding = sa.case((is_paid, _ours.disclosure_finding)).label("disclosure_finding")
disclosure_reason = sa.case((is_paid, _ours.disclosure_reason)).label("disclosure_reason")
