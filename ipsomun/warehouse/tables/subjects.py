"""The index of what each post is about."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import column, key, post_key, table

subject_segments = table(
    "subject_segments",
    "Some posts that were indexed together. A segment never changes: a new one takes its posts over.",
    key("segment", sa.Integer, "Rises with each one."),
    column("version", sa.Text, "The rules and word vectors that built it.", nullable=False),
    column("post_count", sa.Integer, "The posts that it was built with.", nullable=False),
)

subject_posts = table(
    "subject_posts",
    "A post's place in the index. The row goes when the post changes or is deleted.",
    *post_key(),
    column("number", sa.BigInteger, "Its segment times 32,768, plus its place.", nullable=False, index=True),
    column("text_key", sa.BigInteger, "The text that was indexed.", nullable=False),
    column("title", sa.Text, "The title that was indexed; empty for none.", nullable=False),
    column("profile_version", sa.Text, "The version of the text's row in analysis_profiles.", nullable=False),
    column("title_words", sa.LargeBinary, "The title's terms and compounds, packed; null until rebuilt."),
    column("vector", sa.LargeBinary, "Its meaning, in a byte for each dimension.", nullable=False),
)

subject_postings = table(
    "subject_postings",
    "Which of a segment's posts use some terms, packed by scoring.subjects.postings. Terms are hashes.",
    key("segment", sa.Integer, "The segment's row in subject_segments."),
    key("bucket", sa.Integer, "The first bits of the terms."),
    column("content", sa.LargeBinary, "The terms, their posts and how often each uses them.", nullable=False),
)
