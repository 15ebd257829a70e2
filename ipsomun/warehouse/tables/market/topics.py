"""What reviews and posts praise and complain of."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, key, table, view
from ipsomun.warehouse.tables.corrections import signed

_MARKET_KEY = "The product's name without spaces or letter case."
_CHOSEN_KEY = "The product as it was named then; product_merges leads to today's."

analysis_topics = table(
    "analysis_topics",
    "The clauses of one review or post that praise or complain.",
    key("text_key", sa.BigInteger, "A hash of the text."),
    column("version", sa.Text, "The rules and model that read it.", nullable=False),
    column("reading", sa.LargeBinary, "Its clauses, with their topics and polarity.", nullable=False),
)

topic_markets = table(
    "topic_markets",
    "A product that has reviews or posts, or a kind of shop product that no product of the watch list takes.",
    key("market_key", sa.Text, _MARKET_KEY),
    column("name", sa.Text, "The product, or the kind of shop product.", nullable=False),
    column("own_topics", Json, "Its own topics, each with the words that name it.", nullable=False),
    column("text_count", sa.Integer, "Its rows in topic_texts.", nullable=False),
    column("review_count", sa.Integer, "The reviews among them.", nullable=False),
    column("unread_count", sa.Integer, "Posts that count for it, and are not among them.", nullable=False),
    column("version", sa.Text, "The rules and model that read its texts.", nullable=False),
    column("stamp", sa.BigInteger, "A hash of all that it was made from; null once a text has left."),
    column("inputs", sa.Text, "The state of the warehouse at its last refresh.", nullable=False),
    column("tally", sa.LargeBinary, "Its texts and their topics as arrays; null once a text has left."),
)

topic_texts = table(
    "topic_texts",
    "A Korean review or post that is counted for a product, whether or not it has an opinion.",
    key("market_key", sa.Text, _MARKET_KEY),
    key("row_key", sa.BigInteger, "A hash of the rest of the row."),
    column("source", sa.Text, "review or post.", nullable=False),
    column("text_key", sa.BigInteger, "A hash of the text.", nullable=False),
    column("brand", sa.Text, "The review's brand, or the post's main one; null where none is known."),
    column("written_at", Moment, "When it was written."),
    column("is_paid", sa.Boolean, "A free trial's review (체험단), or a paid post.", nullable=False),
    column("rating", sa.Float, "A review's stars."),
    column("skin_type", sa.Text, "The reviewer's skin type, in one spelling."),
    column("shop", sa.Text, "A review's shop."),
    column("review_id", sa.Text, "A review's id."),
    column("blog_id", sa.Text, "A post's blog."),
    column("log_no", sa.Text, "A post's number."),
)

topic_quotes = table(
    "topic_quotes",
    "One opinion in a text, among a product's topics.",
    key("market_key", sa.Text, _MARKET_KEY),
    key("text_key", sa.BigInteger, "A hash of the text."),
    key("place", sa.Integer, "Its place among the text's opinions."),
    column(
        "topic", sa.Text, "A common topic such as price, or the product's own, in Korean.", nullable=False
    ),
    column("polarity", sa.Text, "positive or negative: the writer's verdict.", nullable=False),
    column("quote", sa.Text, "The clause that says so.", nullable=False),
    column("chance", sa.Integer, "How sure the model is of it, in percent.", nullable=False),
)

listing_choices = table(
    "listing_choices",
    "A person's word on whether a shop product's reviews count for a product.",
    key("product_key", sa.Text, _CHOSEN_KEY),
    key("name_key", sa.Text, "The shop product's name without spaces or letter case."),
    column("is_counted", sa.Boolean, "They count.", nullable=False),
    *signed(),
)

listing_words = table(
    "listing_words",
    "The product, or kind of product, that a shop product's reviews name most often.",
    key("name_key", sa.Text, "The shop product's name without spaces or letter case."),
    column("word", sa.Text, "The word, without spaces or letter case.", nullable=False),
)

topic_requests = table(
    "topic_requests",
    "A product that is not watched, but whose every post a person asked to have read for topics.",
    key("product_key", sa.Text, _CHOSEN_KEY),
)

_text, _quote = topic_texts.c, topic_quotes.c
topic_mentions = view(
    "topic_mentions",
    "Each clause of a review or post that praises or complains of a topic. For a rate, count texts.",
    sa.select(
        _text.source,
        topic_markets.c.name.label("product"),
        _text.brand,
        *_quote["topic", "polarity", "quote"],
        *_text["written_at", "is_paid", "rating", "skin_type", "shop", "review_id", "blog_id", "log_no"],
        _quote.place,
    ).select_from(
        topic_markets.join(topic_texts, _text.market_key == topic_markets.c.market_key).join(
            topic_quotes, (_quote.market_key == _text.market_key) & (_quote.text_key == _text.text_key)
        )
    ),
    ("product", "source", "shop", "review_id", "blog_id", "log_no", "place", "topic"),
    product="The product; for a review that no product takes, the kind of shop product.",
)
