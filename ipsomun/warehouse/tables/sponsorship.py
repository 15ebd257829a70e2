"""Cached OCR and verdicts."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, column, key, post_key, table

analysis_images = table(
    "analysis_images",
    "What OCR read in one image.",
    key("content_key", sa.BigInteger, "A hash of the image's bytes."),
    column("version", sa.Text, "The reader that read it.", nullable=False),
    column("text", sa.Text, "The text; null where reading failed."),
    column("failure", Json, "Why reading failed, as a code with values."),
)

analysis_verdicts = table(
    "analysis_verdicts",
    "Whether a post was paid for.",
    *post_key(),
    column("post_revision", sa.Integer, "The revision of the post that was judged.", nullable=False),
    column("version", sa.Text, "The rules that judged it.", nullable=False),
    column("sponsorship", sa.Text, "sponsored, affiliate, self_paid, none_found or unknown.", nullable=False),
    column("sponsorship_evidence", sa.Text, "The evidence in English, for SQL."),
    column("is_ad_by_paper", sa.Boolean, "The verdict of the paper's rule, which --method paper uses."),
    column("disclosure_finding", sa.Text, "no_problem_found, inadequate or unclear; null if none is owed."),
    column("disclosure_reason", sa.Text, "Why, by the rule in force on the post's date."),
    column("disclosure_code", sa.Text, "That reason as a key of scoring.sponsorship.findings.FINDINGS."),
    column("evidence", Json, "The words, banner host or image, and where, as a code with values."),
)

awaited_images = table(
    "awaited_images",
    "An unread image that could change a post's verdict. Its arrival has the post judged again.",
    *post_key(),
    key("url", sa.Text, "The image's address in the post."),
    column(
        "image_revision", sa.Integer, "Its revision in fact_images then; 0 if it had none.", nullable=False
    ),
)
