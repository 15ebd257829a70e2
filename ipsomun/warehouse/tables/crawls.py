"""What the crawls said about themselves."""

import json

import sqlalchemy as sa

from crawlers.notes import Note
from ipsomun.warehouse.schema import Json, Moment, column, fact_table, key, table


class NoteText(sa.TypeDecorator[Note]):
    """A note, as JSON text. The oldest rows hold a sentence, which is shown as it was recorded."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Note | None, dialect: sa.Dialect) -> str | None:
        return json.dumps(value, ensure_ascii=False) if value else None

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Note | None:
        if not value:
            return None
        if not value.startswith('{"code"'):
            return Note("collecting.as_recorded", text=value)
        values = json.loads(value)
        return Note(values.pop("code"), **values)


crawl_reports = fact_table(
    "crawl_reports",
    "How reading one source ended for one target.",
    key("source", sa.Text, "What was read, such as a search route, comments or a shop."),
    key("target", sa.Text, "The product, blogger or shop page."),
    key("ended_at", Moment, "When it ended."),
    column("outcome", sa.Text, "Why it ended."),
    column("detail", NoteText, "The cause, as a code with values."),
    column("request_count", sa.Integer, "Requests made."),
    column("record_count", sa.Integer, "Records read."),
    column("fill_rates", Json, "The share of records that had each field."),
    column("endings", Json, "How many readings, such as of one post, had each outcome."),
    record="CrawlReport",
)

crawl_progress = table(
    "crawl_progress",
    "How far the latest crawl for a product has come.",
    key("product", sa.Text, "The product's name."),
    column("state", sa.Text, "running, finished or cut_short. A crawl that was killed stays running."),
    column("is_first", sa.Boolean, "It had no list, and no crawl has finished since: a list is provisional."),
    column("has_first_list", sa.Boolean, "Enough bloggers have been read for a list."),
    column("request_count", sa.Integer, "Requests made."),
    column("requests_left", sa.Integer, "About how many are still to make."),
    column("seconds_left", sa.Integer, "About how long the whole crawl will still take."),
    column("found_count", sa.Integer, "Bloggers that its searches have ever found."),
    column("read_count", sa.Integer, "Those of whom a post that was found has been read."),
    column("deep_searches", Json, "The day on which each phrase was last searched to the full depth."),
    column("observed_at", Moment, "When the crawl last said so."),
)

kept_pages = fact_table(
    "kept_pages",
    "A reply that no parser understood.",
    key("url", sa.Text, "Its address."),
    column("source", sa.Text, "What was being read."),
    column("target", sa.Text, "The product, blogger or shop page."),
    column("reason", NoteText, "What the parser missed."),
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
