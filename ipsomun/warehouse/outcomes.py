"""Imported outcomes, each credited once."""

from collections import defaultdict
from datetime import date
from typing import cast

import sqlalchemy as sa

from crawlers.records.outcome import tracking_tag
from ipsomun.warehouse.campaigns.log import read_standings
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.outcomes import outcomes
from scoring.campaigns.attribution import Credit, Hire, attribute
from scoring.campaigns.counting import Figures, Report, settle
from scoring.text.normalise import squeezed


class Settled(Figures):
    blog_id: str
    log_no: str


def credited_outcomes(connection: sa.Connection) -> list[Credit]:
    reports = read_rows(connection, sa.select(outcomes).order_by(outcomes.c.outcome_id))
    return attribute(cast(list[Report], reports), _hires(connection))


def settled_outcomes(connection: sa.Connection) -> list[Settled]:
    """A row for each post, and for each blogger (`log_no` is empty) in each campaign, net of refunds."""
    posts = {
        (hire.code, hire.blog_id): hire.log_nos[-1] if hire.log_nos else "" for hire in _hires(connection)
    }
    groups: dict[tuple[str, str, str], list[Report]] = defaultdict(list)
    for report, blog_id, code, _ in credited_outcomes(connection):
        if blog_id:
            log_no = (code and posts[code, blog_id]) or report["log_no"] or ""
            groups[blog_id, log_no, "" if log_no else code or ""].append(report)
    return [{"blog_id": key[0], "log_no": key[1], **settle(groups[key])} for key in sorted(groups)]


def _hires(connection: sa.Connection) -> list[Hire]:
    return [
        Hire(
            code=code,
            labels=frozenset(map(squeezed, (code, name, brief["product"]))),
            starts_on=date.fromisoformat(brief["starts_on"]),
            blog_id=blog_id,
            tag=tracking_tag(code, blog_id),
            coupons=tuple(each.coupon for each in standing.coupons),
            log_nos=tuple(each.log_no for each in standing.posts),
        )
        for code, name, brief in connection.execute(sa.select(*campaigns.c["code", "name", "brief"])).all()
        for blog_id, standing in read_standings(connection, code).items()
        if standing.was_hired
    ]
