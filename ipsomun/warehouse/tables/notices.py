"""Notices already sent."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Moment, column, key, table

sent_notices = table(
    "sent_notices",
    "When the operator was last told of a lasting problem, so that they hear of it once a day.",
    key("subject", sa.Text, "The problem."),
    column("sent_at", Moment, "When the notice went out.", nullable=False),
)
