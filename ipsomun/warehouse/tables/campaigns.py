"""Campaigns. Of an applicant sheet only row numbers, blog ids, fees and columns that rules name are kept."""

from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, blog_key, column, fact_table, key, table, view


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

fact_applications = fact_table(
    "fact_applications",
    "One row of an applicant sheet. A campaign's applicants are what its sheets add up to.",
    _campaign_code(),
    key("sheet", sa.Integer, "The sheet's import; 0 or less for those from before imports had numbers."),
    key("row_number", sa.Integer, "The row, as a spreadsheet numbers it."),
    column("blog_id", sa.Text, "The blog that it names."),
    column("problem", sa.Text, "Why the row gives no applicant, such as duplicate or not_naver_blog."),
    column("first_row", sa.Integer, "The earlier row that a duplicate repeats."),
    column("fee", sa.BigInteger, "The fee that it asks, in won with any tax; null where it gives none."),
    column("tax", sa.Text, "withheld or vat, where it says."),
    column("is_fee_unclear", sa.Boolean, "Its fee is not one amount."),
    column("replaces", sa.Boolean, "The sheet takes out earlier applicants whom it does not list."),
    column("shared_rows", Json, "Other rows of the sheet with the same phone, and with the same address."),
)

fact_answers = fact_table(
    "fact_answers",
    "A cell of an applicant sheet, in a column that one of the campaign's rules names. Never a contact.",
    _campaign_code(),
    key("heading", sa.Text, "The column, as the rule names it."),
    key("sheet", sa.Integer, "The sheet, as in fact_applications."),
    blog_key(),
    column("answer", sa.Text, "What the cell says."),
)

team_notes = table(
    "team_notes",
    "One of the team's notes on a blogger.",
    blog_key(),
    key("note_id", sa.Text, "Random, so that a stale page cannot remove another note."),
    column("number", sa.Integer, "Rises with each note on the blogger.", nullable=False),
    column("text", sa.Text, "What it says.", nullable=False),
    column("advice", sa.Text, "no keeps them off shortlists; rehire overrules earlier advice."),
    column("written_by", sa.Text, "Who wrote it.", nullable=False),
    column("written_at", Moment, "When.", nullable=False),
)

campaign_vettings = table(
    "campaign_vettings",
    "What vetting found of an applicant, and how the shortlist took them.",
    _campaign_code(),
    blog_key(),
    column("state", sa.Text, "accepted, private, missing, no_posts or unreachable; else they are waiting."),
    column("vetting", Json, "Their score, figures, reasons and flags."),
    column("vetted_at", Moment, "When they were scored."),
    column("choice", sa.Text, "pin or ban."),
    column("why", Json, "Why they were chosen or not, when the list was last frozen."),
)

campaign_log = table(
    "campaign_log",
    "Something that happened between a campaign and a blogger. Roles, costs and states follow from these.",
    _campaign_code(),
    key("number", sa.Integer, "From 1 in each campaign, in the order in which they were recorded."),
    column("blog_id", sa.Text, "The blogger.", nullable=False, index=True),
    column("event", sa.Text, "Such as offered, fee_agreed, hired, shipped, posted or paid.", nullable=False),
    column("at", Moment, "When it happened.", nullable=False),
    column("detail", Json, "Its values, such as the fee or the post's number.", nullable=False),
    column("confirmed_at", Moment, "For a check, when a later one last found the same."),
    column("text", sa.Text, "For a check, the post's text then."),
)

campaign_events = view(
    "campaign_events",
    campaign_log.info["doc"] + " [campaigns.md](campaigns.md#events) lists them.",
    sa.select(
        campaigns.c.name.label("campaign"), *campaign_log.c["blog_id", "event", "at", "detail", "number"]
    ).join_from(campaign_log, campaigns, campaigns.c.code == campaign_log.c.code),
    ("campaign", "number"),
    campaign="The campaign's name.",
)
