"""The watch list."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, column, key, table

products = table(
    "products",
    "A product that is ranked. Only a watched one is crawled.",
    key("product_key", sa.Text, "The name without spaces or letter case."),
    column("name", sa.Text, "The name as shown.", nullable=False),
    column("named_by", sa.Integer, "Where the spelling came from: 0 a sheet, 1 a search, 2 a person."),
    column("is_watched", sa.Boolean, "A person added it, so the nightly job crawls it.", nullable=False),
    column("is_it", sa.Boolean, "An IT product; null where nobody has said."),
    column("description", sa.Text, "What the product is."),
    column("search_phrases", Json, "What to search for, beside the name.", nullable=False),
    column("aliases", Json, "Other names that posts use for it.", nullable=False),
    column("excluded_words", Json, "Words that mark a post as being about something else.", nullable=False),
    column("shop_urls", Json, "Shop pages whose reviews are collected.", nullable=False),
    column("properties", Json, "Numbers from the user's sheet, by property.", nullable=False),
)

product_merges = table(
    "product_merges",
    "A name that was merged into a product, so that later imports follow it there.",
    key("merged_key", sa.Text, "The merged name, without spaces or letter case."),
    column("product_key", sa.Text, "The product that it now belongs to.", nullable=False),
)

product_changes = table(
    "product_changes",
    "What people, files and crawls did to products. The two tables above hold what it adds up to.",
    key("number", sa.Integer, "Its place in the order of changes."),
    column("action", sa.Text, "extend, edit, merge, rename or remove.", nullable=False),
    column("name", sa.Text, "The product's name as it was given.", nullable=False),
    column("detail", Json, "The new values, or the name that it went into.", nullable=False),
    column("named_by", sa.Integer, "As in products.", nullable=False),
    column("source", sa.Integer, "The import that made it; 0 for a person or a crawl.", nullable=False),
)
