"""What the consumer models read beside reviews, and the cached reading of each text."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, fact_table, key, table

fact_brands = fact_table(
    "fact_brands",
    "A brand, as imported.",
    key("brand", sa.Text, "Its name."),
    column("tags", Json, "The topics that it stands for."),
    column("description", sa.Text, "A description or the text of its page; it gives the tags if none are."),
    record="Brand",
)

fact_opinions = fact_table(
    "fact_opinions",
    "A tweet or other post.",
    key("user", sa.Text, "Who wrote it."),
    key("opinion_id", sa.Text, "A hash of its text."),
    column("text", sa.Text, "The post."),
    column("brand", sa.Text, "The brand that it is about, or that its writer follows."),
    column("age", sa.Text, "The writer's age, as stated."),
    column("gender", sa.Text, "The writer's gender, as stated."),
    column("written_at", Moment, "When it was written."),
    record="Opinion",
)

fact_polar_words = fact_table(
    "fact_polar_words",
    "A word of an imported polarity lexicon.",
    key("word", sa.Text, "The word."),
    column("polarity", sa.Float, "Above zero if it praises, below if it blames."),
    record="PolarWord",
)

fact_word_senses = fact_table(
    "fact_word_senses",
    "One sense of a word in an imported HowNet glossary.",
    key("word", sa.Text, "The word."),
    key("definition", sa.Text, "Its sememes, in HowNet's notation."),
    record="WordSense",
)

fact_sememes = fact_table(
    "fact_sememes",
    "A node of HowNet's sememe trees.",
    key("sememe_id", sa.Text, "Its number in the imported file."),
    column("name", sa.Text, "Its name, such as human|人."),
    column("parent_id", sa.Text, "The sememe above it; null for a root."),
    record="Sememe",
)

analysis_opinions = table(
    "analysis_opinions",
    "What the models make of the text of one review or opinion. Each refresh drops those of texts now gone.",
    key("text_key", sa.BigInteger, "A hash of the text."),
    column("version", sa.Text, "The rules and models that read it.", nullable=False),
    column("words", sa.Text, "Its words in dictionary form, a clause to a line.", nullable=False),
    column("clause_sentiments", sa.LargeBinary, "A byte a clause: 0 negative, 200 positive.", nullable=False),
    column("sentiment", sa.Float, "Of the whole text: 0 negative, 1 positive.", nullable=False),
    column("calm", sa.Float, "From afraid, -1, to relaxed, 1.", nullable=False),
    column("joy", sa.Float, "From angry or sad, -1, to happy, 1.", nullable=False),
)
