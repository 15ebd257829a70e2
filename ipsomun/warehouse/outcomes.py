"""Imported outcomes, each credited once."""

from collections import defaultdict
from datetime import date, datetime, time
from typing import cast

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from crawlers.records.outcome import tracking_tag
from ipsomun.warehouse.campaigns.log import read_standings
from ipsomun.warehouse.campaigns.order_sums import read_order_sums
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.provenance.versions import first_source
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.campaigns import campaign_log, campaigns
from ipsomun.warehouse.tables.outcomes import fact_outcomes
from scoring.campaigns.attribution import Credit, Hire, attribute
from scoring.campaigns.counting import COUNTS, SALES, Figures, Report, settle
from scoring.campaigns.events import Hired
from scoring.text.normalise import squeezed

_SUBJECT = ("outcome_id", "campaign", "blog_id", "log_no", "tag", "coupon", "first_day", "last_day")


class Settled(Figures):
    blog_id: str
    log_no: str


def credited_outcomes(connection: sa.Connection) -> list[Credit]:
    return attribute(
        [*read_totals(connection).values(), *read_order_sums(connection)], read_hires(connection)
    )


def settled_outcomes(connection: sa.Connection) -> list[Settled]:
    """A row for each post, and for each blogger (`log_no` is empty) in each campaign, net of refunds."""
    posts = {(hire.code, hire.blog_id): hire.log_nos[-1] for hire in read_hires(connection) if hire.log_nos}
    groups: dict[tuple[str, str, str], list[Report]] = defaultdict(list)
    for report, blog_id, code, reason, _ in credited_outcomes(connection):
        if blog_id and reason != "straddles":
            log_no = posts.get((code or "", blog_id)) or report["log_no"] or ""
            groups[blog_id, log_no, "" if log_no else code or ""].append(report)
    return [{"blog_id": key[0], "log_no": key[1], **settle(groups[key])} for key in sorted(groups)]


def read_totals(connection: sa.Connection) -> dict[str, Report]:
    """Every row that is not of an order list, by its id, in the order in which they were imported."""
    fact = fact_outcomes.c
    query = sa.select(*fact[(*_SUBJECT, *COUNTS, *SALES)], fact.versions, fact.import_id)
    rows = read_rows(connection, query.where(fact.order_key.is_(None)))
    rows.sort(key=lambda row: (first_source(row["import_id"], row["versions"]), row["outcome_id"]))
    return {
        row["outcome_id"]: cast(
            Report, row | {"labels": (row["campaign"],) if row["campaign"] else (), "is_listed": False}
        )
        for row in rows
    }


def read_hires(connection: sa.Connection) -> list[Hire]:
    query = sa.select(*campaigns.c["code", "name", "brief"]).order_by(
        campaigns.c.created_at, campaigns.c.code
    )
    hires = []
    for code, name, brief in connection.execute(query).all():
        starts_on = date.fromisoformat(brief["starts_on"])
        earlier = _last_posts_before(connection, code, starts_on)
        hires += [
            Hire(
                code=code,
                name=squeezed(name),
                product=squeezed(brief["product"]),
                starts_on=starts_on,
                blog_id=blog_id,
                tag=tracking_tag(code, blog_id),
                coupons=tuple(each.coupon for each in standing.coupons),
                log_nos=tuple(each.log_no for each in standing.posts),
                last_earlier_post=earlier.get(blog_id, 0),
            )
            for blog_id, standing in read_standings(connection, code).items()
            if standing.was_hired
        ]
    return hires


def _last_posts_before(connection: sa.Connection, code: str, day: date) -> dict[str, int]:
    post, last = fact_posts.c, dict[str, int]()
    members = sa.select(campaign_log.c.blog_id).filter_by(code=code, event=Hired.name())
    query = sa.select(post.blog_id, post.log_no).where(
        post.blog_id.in_(members), post.posted_at < datetime.combine(day, time(), SEOUL)
    )
    for blog_id, log_no in connection.execute(query):
        last[blog_id] = max(int(log_no), last.get(blog_id, 0))
    return last
