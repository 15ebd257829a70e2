"""Cached comment labels."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import column, key, table

analysis_comments = table(
    "analysis_comments",
    "What the models make of one comment's text.",
    key("text_key", sa.BigInteger, "A hash of the text."),
    column("version", sa.Text, "The models that read it.", nullable=False),
    column("real_probability", sa.Float, "That it shows interest in the product."),
    column("positive_probability", sa.Float, "That it is positive."),
)
