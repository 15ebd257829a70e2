"""Campaigns. Of an applicant sheet only row numbers, blog ids and fees are kept."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, blog_key, column, key, table


def _campaign_code() -> sa.Column[Any]:
    return key("code", sa.Text, "The campaign's row in campaigns.")


campaigns = table(
    "campaigns",
    "A campaign.",
    key("code", sa.Text, "A short code, which its tracking links carry."),
    column("name", sa.Text, "Its name.", nullable=False),
    column("brief", Json, "Product, budget, places, costs, dates and mission.", nullable=False),
    column("created_at", Moment, "When it was created.", nullable=False),
    column("frozen_at", Moment, "When its list was approved."),
    column("versions", Json, "The ranking method and the models behind its latest vetting before that."),
)

campaign_rows = table(
    "campaign_rows",
    "What became of each row of a campaign's latest applicant sheet.",
    _campaign_code(),
    key("row_number", sa.Integer, "The row, as a spreadsheet numbers it."),
    column("blog_id", sa.Text, "The blog that it names."),
    column("problem", sa.Text, "duplicate, not_naver_blog, short_link, no_address, broken_row or forgotten."),
    column("first_row", sa.Integer, "The earlier row that a duplicate repeats."),
)

campaign_applicants = table(
    "campaign_applicants",
    "A blogger who applied, and what vetting found.",
    _campaign_code(),
    blog_key(),
    column("row_number", sa.Integer, "Their row in the last sheet that listed them, or 0.", nullable=False),
    column("fee", sa.BigInteger, "The fee that the sheet asks, in won; null where it gives none."),
    column("is_fee_unclear", sa.Boolean, "The sheet's fee is not one amount.", nullable=False),
    column("agreed_fee", sa.BigInteger, "A fee that a person entered, which replaces the sheet's."),
    column("choice", sa.Text, "pin or ban."),
    column("state", sa.Text, "waiting, accepted, private, missing, no_posts or unreachable.", nullable=False),
    column("vetting", Json, "Their score, figures, reasons and flags."),
    column("why", Json, "Why they were chosen or not, when the list was last frozen."),
    column("vetted_at", Moment, "When they were scored."),
    column("picked_at", Moment, "When a person picked them from a list. No sheet takes them out."),
)

campaign_members = table(
    "campaign_members",
    "A blogger on a campaign's frozen list.",
    _campaign_code(),
    blog_key(),
    column("role", sa.Text, "hired, reserve or dropped.", nullable=False),
    column("place", sa.Integer, "Their order on the list, reserves after the hired.", nullable=False),
    column("score", sa.Float, "Their score when the list was frozen."),
    column("daily_visitors", sa.Float, "Their daily visitors then."),
    column("cost", sa.BigInteger, "Fee, product and shipping, in won.", nullable=False),
    column("link", sa.Text, "Their tracking link."),
    column("coupon", sa.Text, "Their coupon's code."),
    column("log_no", sa.Text, "Their post for the campaign."),
    column("is_post_given", sa.Boolean, "A person named the post, so no other is looked for."),
    column("disclosure_ruling", Json, "A person's verdict on the disclosure, and the text that they saw."),
    column("state", sa.Text, "The state in the latest of their campaign_checks."),
    column("findings", Json, "The findings of that check."),
    column("checked_at", Moment, "When it was made."),
)

campaign_checks = table(
    "campaign_checks",
    "A dated snapshot of a hired blogger's post. One is kept whenever the post or its state has changed.",
    _campaign_code(),
    blog_key(),
    key("number", sa.Integer, "From 1, in order of time."),
    column("checked_at", Moment, "When this was first seen.", nullable=False),
    column(
        "state", sa.Text, "not_yet, late, live, needs_fix, needs_review, removed, ended or could_not_check."
    ),
    column("findings", Json, "What was amiss, as codes with figures."),
    column("log_no", sa.Text, "The post."),
    column("title", sa.Text, "Its title then."),
    column("text", sa.Text, "Its text then."),
    column("disclosure_code", sa.Text, "The finding on its disclosure, as in analysis_verdicts."),
    column("disclosure_evidence", Json, "The words or image found, and where, as a code with values."),
)
