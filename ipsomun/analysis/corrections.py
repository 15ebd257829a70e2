"""People's corrections. Views show them at once, and every later run builds on them."""

from typing import Any

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import find_product, merged_keys
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts
from ipsomun.warehouse.tables.corrections import (
    blogger_overrides,
    comment_corrections,
    post_corrections,
    topic_corrections,
)
from ipsomun.warehouse.topics import corrected_topics
from ipsomun.workspace import Workspace
from scoring.sponsorship.evidence import VERDICTS
from scoring.text.normalise import storable


def correct_post(
    workspace: Workspace, blog_id: str, log_no: str, sponsorship: str | None, by: str | None = None
) -> None:
    """Replace a post's verdict. None takes the correction back."""
    if sponsorship not in (*VERDICTS, None):
        raise UserError("analysis.correct.bad_verdict", verdicts=list(VERDICTS), given=sponsorship)
    values = {} if sponsorship is None else {"sponsorship": sponsorship}
    _record(
        workspace, post_corrections, fact_posts, "post", {"blog_id": blog_id, "log_no": log_no}, values, by
    )


def correct_topic(
    workspace: Workspace, blog_id: str, log_no: str, product: str, is_on: bool | None, by: str | None = None
) -> None:
    """Say whether a post is about a product. None takes the correction back."""
    post = {"blog_id": storable(blog_id), "log_no": storable(log_no)}
    with workspace.warehouse.write() as connection:
        key = find_product(connection, product)["product_key"]
        _require(connection, fact_posts, "post", post)
        text_key, state = connection.execute(
            sa.select(*fact_posts.c["text_key", "state"]).filter_by(**post)
        ).one()
        if is_on and (text_key is None or state in ("private", "gone")):
            raise UserError("analysis.correct.cannot_count", key="/".join(post.values()))
        former = [old for old, new in merged_keys(connection).items() if new == key]
        said = topic_corrections.delete().filter_by(**post)
        connection.execute(said.where(topic_corrections.c.product_key.in_([key, *former])))
        if is_on is not None:
            row = {"product_key": key, "is_on_topic": is_on, "corrected_by": by, "corrected_at": now()}
            insert_rows(connection, topic_corrections, [post | row])


def topics_corrected(workspace: Workspace, blog_id: str, product: str) -> dict[str, bool]:
    """By log_no: whether a person said that the blogger's post is on the product."""
    with workspace.warehouse.read() as connection:
        key = find_product(connection, product)["product_key"]
        said = corrected_topics(connection, topic_corrections.c.blog_id == blog_id)
    return {topic.log_no: is_on for topic, is_on in said.items() if topic.product_key == key}


def correct_comment(
    workspace: Workspace,
    comment_id: str,
    *,
    is_real: bool | None = None,
    is_positive: bool | None = None,
    by: str | None = None,
) -> None:
    """Replace the labels that are given. Giving neither takes both corrections back."""
    labels = {"is_real": is_real, "is_positive": is_positive}
    values = {name: label for name, label in labels.items() if label is not None}
    _record(workspace, comment_corrections, fact_comments, "comment", {"comment_id": comment_id}, values, by)


def rule_on_blogger(
    workspace: Workspace,
    blog_id: str,
    is_eligible: bool | None,
    reason: str | None = None,
    by: str | None = None,
) -> None:
    """Ban a blogger (False), overrule our reasons against them (True), or take the ruling back (None)."""
    values = (
        {} if is_eligible is None else {"is_eligible": is_eligible, "reason": reason and storable(reason)}
    )
    _record(workspace, blogger_overrides, fact_bloggers, "blogger", {"blog_id": blog_id}, values, by)


def _record(
    workspace: Workspace,
    corrections: sa.Table,
    facts: sa.Table,
    noun: str,
    key: dict[str, str],
    values: dict[str, Any],
    by: str | None,
) -> None:
    key = {name: storable(part) for name, part in key.items()}
    with workspace.warehouse.write() as connection:
        _require(connection, facts, noun, key)
        if values:
            row = key | values | {"corrected_by": by, "corrected_at": now()}
            insert_rows(connection, corrections, [row], "replace")
        else:
            connection.execute(corrections.delete().filter_by(**key))


def _require(connection: sa.Connection, facts: sa.Table, noun: str, key: dict[str, str]) -> None:
    if not connection.scalar(sa.select(sa.func.count()).select_from(facts).filter_by(**key)):
        raise UserError(f"analysis.correct.no_{noun}", key="/".join(key.values()))
