"""The brands that posts are about, and what people said of them."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import column, key, post_key, table, view
from ipsomun.warehouse.tables.corrections import signed

_NAME_KEY = "The name's letters and digits, without case."

analysis_brand_posts = table(
    "analysis_brand_posts",
    "A post that was read for brands, and the agency whose banner it carries.",
    *post_key(),
    column("post_revision", sa.Integer, "The revision of the post that was read.", nullable=False),
    column("version", sa.Text, "The rules and model that read it.", nullable=False),
    column("agency", sa.Text, "The review agency's domain; null without its banner."),
    column("banner_url", sa.Text, "The banner's address, never fetched; null if a file named the agency."),
)

analysis_brand_names = table(
    "analysis_brand_names",
    "A name that a post may be about, judged from that post alone.",
    *post_key(),
    key("name_key", sa.Text, _NAME_KEY),
    column("written", sa.Text, "As the post most often writes it.", nullable=False),
    column("uses", sa.Integer, "How often the post has it.", nullable=False),
    column("chance", sa.Float, "That the post is mainly about it.", nullable=False),
    column("twin", sa.Text, "The key of the same name in the other script, where the post gives both."),
)

brand_links = table(
    "brand_links",
    "A post's brands, once spellings are joined and people's rulings applied.",
    *post_key(),
    key("brand", sa.Text, "The brand as posts most often spell it, or as a person named it."),
    column("is_main", sa.Boolean, "The post is mainly about it. At most one a post.", nullable=False),
    column("chance", sa.Float, "That the post is mainly about it; null where a person said so."),
    sa.Index(None, "brand"),
)

brand_spellings = table(
    "brand_spellings",
    "A name that a brand goes by, in posts, in shops or by a person's word.",
    key("name_key", sa.Text, _NAME_KEY),
    column("written", sa.Text, "As it is most often written.", nullable=False),
    column("brand", sa.Text, "The brand.", nullable=False, index=True),
    column("is_vouched_for", sa.Boolean, "Several bloggers, a shop or a person name it.", nullable=False),
)

brand_rulings = table(
    "brand_rulings",
    "A person's word on a name: it is another brand, is spelled otherwise, or is no brand.",
    key("name_key", sa.Text, _NAME_KEY),
    column("name", sa.Text, "The name as it was shown.", nullable=False),
    column("brand", sa.Text, "What it becomes; null for no brand."),
    column("number", sa.Integer, "Its place in the order of rulings.", nullable=False),
    *signed(),
)

post_brand_corrections = table(
    "post_brand_corrections",
    "A person's word on which brand a post is about.",
    *post_key(),
    column("brand", sa.Text, "The brand; null for none."),
    *signed(),
)

own_brands = table(
    "own_brands",
    "A brand that the user sells a product under.",
    key("product_key", sa.Text, "The product as it was named then; product_merges leads to today's."),
    key("name_key", sa.Text, _NAME_KEY),
    column("name", sa.Text, "The name as it was given.", nullable=False),
    *signed(),
)

post_brands = view(
    "post_brands",
    "The brands that posts are about. A post in which none is clear has no main one.",
    sa.select(brand_links),
    ("blog_id", "log_no", "brand"),
)

post_agencies = view(
    "post_agencies",
    "The review agency behind each post that carries a banner.",
    sa.select(*analysis_brand_posts.c["blog_id", "log_no", "agency", "banner_url"]).where(
        analysis_brand_posts.c.agency.is_not(None)
    ),
    ("blog_id", "log_no"),
)
