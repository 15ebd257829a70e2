"""People's corrections. Views show them at once, and every later run builds on them."""

from typing import Any

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts
from ipsomun.warehouse.tables.corrections import blogger_overrides, comment_corrections, post_corrections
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
        if not connection.scalar(sa.select(sa.func.count()).select_from(facts).filter_by(**key)):
            raise UserError(f"analysis.correct.no_{noun}", key="/".join(key.values()))
        if values:
            row = key | values | {"corrected_by": by, "corrected_at": now()}
            insert_rows(connection, corrections, [row], "replace")
        else:
            connection.execute(corrections.delete().filter_by(**key))
