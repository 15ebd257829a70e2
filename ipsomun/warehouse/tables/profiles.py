"""The cached reading of each post's and comment's text."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import column, key, table

analysis_profiles = table(
    "analysis_profiles",
    "Counts and model readings of one text, with appended OCR output cut off.",
    key("text_key", sa.BigInteger, "The text's row in fact_texts."),
    column("version", sa.Text, "The dictionary and models that read it.", nullable=False),
    column("character_count", sa.Integer, "Characters other than white space.", nullable=False),
    column("word_count", sa.Integer, "Morphemes other than symbols.", nullable=False),
    column("noun_count", sa.Integer, "Nouns.", nullable=False),
    column("josa_count", sa.Integer, "Postpositions (조사).", nullable=False),
    column("sentence_count", sa.Integer, "Sentences.", nullable=False),
    column("objective_share", sa.Float, "The share of sentences that are objective; null with no sentence."),
    column("ad_likeness", sa.Float, "How much it reads like a paid post, 0 to 1. Never a verdict."),
    column("terms", sa.LargeBinary, "Its content words, packed by scoring.text.terms.", nullable=False),
    column("compounds", sa.LargeBinary, "Its neighbouring nouns, packed likewise; null until read again."),
)

analysis_signals = table(
    "analysis_signals",
    "What ranking needs from the raw letters of one text.",
    key("text_key", sa.BigInteger, "The text's row in fact_texts."),
    column("version", sa.Text, "Hashes of the phrases looked for and of the model.", nullable=False),
    column("phrases", sa.LargeBinary, "Counts of cues, packed like terms.", nullable=False),
    column("fingerprint", sa.LargeBinary, "A MinHash of the text, for finding copies.", nullable=False),
    column("business_voice", sa.Float, "How unlike a private person it reads, 0 to 1; null if too short."),
)

analysis_names = table(
    "analysis_names",
    "The products' names in one text, letter by letter. Only the paper's method fills and reads it.",
    key("text_key", sa.BigInteger, "The text's row in fact_texts."),
    column("version", sa.Text, "A hash of the names and excluded words looked for.", nullable=False),
    column("names", sa.LargeBinary, "Their counts, packed like terms.", nullable=False),
)

analysis_comments = table(
    "analysis_comments",
    "What the models make of one comment's text.",
    key("text_key", sa.BigInteger, "A hash of the text."),
    column("version", sa.Text, "The models that read it.", nullable=False),
    column("real_probability", sa.Float, "That it shows interest in the product."),
    column("positive_probability", sa.Float, "That it is positive."),
)
