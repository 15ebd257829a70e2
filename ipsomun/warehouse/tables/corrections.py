"""What people decided. No run changes these."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Moment, blog_key, column, key, post_key, table


def signed() -> tuple[sa.Column[Any], ...]:
    return (
        column("corrected_by", sa.Text, "Who decided."),
        column("corrected_at", Moment, "When.", nullable=False),
    )


post_corrections = table(
    "post_corrections",
    "A person's verdict on a post.",
    *post_key(),
    column("sponsorship", sa.Text, "The verdict that replaces ours.", nullable=False),
    *signed(),
)

topic_corrections = table(
    "topic_corrections",
    "A person's word on whether a post is about a product.",
    *post_key(),
    key("product_key", sa.Text, "The product as it was named then; product_merges leads to today's."),
    column("is_on_topic", sa.Boolean, "The post counts for the product.", nullable=False),
    *signed(),
)

comment_corrections = table(
    "comment_corrections",
    "A person's labels for a comment. Null leaves the model's label.",
    key("comment_id", sa.Text, "The comment."),
    column("is_real", sa.Boolean, "It shows interest in the product."),
    column("is_positive", sa.Boolean, "It is positive."),
    *signed(),
)

blogger_overrides = table(
    "blogger_overrides",
    "A person's ruling on whether a blogger can be hired.",
    blog_key(),
    column("is_eligible", sa.Boolean, "False bans the blogger; true overrules our reasons.", nullable=False),
    column("reason", sa.Text, "Why."),
    *signed(),
)

brand_corrections = table(
    "brand_corrections",
    "A person's word on whose a reviewed product is.",
    key("name_key", sa.Text, "The product's name, without spaces or letter case."),
    column("brand", sa.Text, "Its brand; null for none."),
    *signed(),
)

forgotten_people = table(
    "forgotten_people",
    "People who were erased, and whom crawls and imports leave out.",
    key("person_key", sa.BigInteger, "A hash of the blog id or reviewer id."),
)
