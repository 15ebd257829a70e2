"""What the crawls said about themselves."""

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, fact_table, key

crawl_reports = fact_table(
    "crawl_reports",
    "How reading one source ended for one target.",
    key("source", sa.Text, "What was read, such as a search route, comments or a shop."),
    key("target", sa.Text, "The product, blogger or shop page."),
    key("ended_at", Moment, "When it ended."),
    column("outcome", sa.Text, "Why it ended."),
    column("detail", sa.Text, "The cause, in words."),
    column("request_count", sa.Integer, "Requests made."),
    column("record_count", sa.Integer, "Records read."),
    column("fill_rates", Json, "The share of records that had each field."),
    record="CrawlReport",
)

kept_pages = fact_table(
    "kept_pages",
    "A reply that no parser understood.",
    key("url", sa.Text, "Its address."),
    column("source", sa.Text, "What was being read."),
    column("target", sa.Text, "The product, blogger or shop page."),
    column("reason", sa.Text, "What the parser missed."),
    column("content", sa.LargeBinary, "The reply's body."),
    record="KeptPage",
)

host_pauses = fact_table(
    "host_pauses",
    "A host asked, with Retry-After, to be left alone. Every later crawl honours it.",
    key("host", sa.Text, "The host."),
    column("resume_at", Moment, "When it may be asked again."),
    record="HostPause",
)
