"""Notices on the market, each of which goes out once."""

from collections.abc import Callable, Collection

import sqlalchemy as sa

from ipsomun.messages.wording import Message
from ipsomun.operations.notices import send_notice
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.market.positions import market_notices
from ipsomun.workspace import Workspace

_sent = market_notices.c


def unsent(workspace: Workspace, subjects: Collection[str]) -> list[str]:
    with workspace.warehouse.read() as connection:
        return _unsent(connection, subjects)


def send_once(
    workspace: Workspace, subjects: Collection[str], compose: Callable[[list[str]], tuple[Message, Message]]
) -> list[str]:
    """Send one notice of the subjects that have not gone out, and name them.

    They are marked first, so a task that dies after sending does not send again. If no channel takes the
    notice, the marks are taken back for a later try.
    """
    with workspace.warehouse.write() as connection:
        new = _unsent(connection, subjects)
        insert_rows(connection, market_notices, [{"subject": each, "sent_at": now()} for each in new])
    is_sent = False
    try:
        is_sent = bool(new) and send_notice(workspace.settings, *compose(new))
    finally:
        if new and not is_sent:
            with workspace.warehouse.write() as connection:
                connection.execute(market_notices.delete().where(_sent.subject.in_(new)))
    return new if is_sent else []


def _unsent(connection: sa.Connection, subjects: Collection[str]) -> list[str]:
    sent = set(connection.scalars(sa.select(_sent.subject).where(_sent.subject.in_(subjects))))
    return [subject for subject in subjects if subject not in sent]
