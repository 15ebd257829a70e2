"""Importing users' files. Every row is accounted for, and importing a file again changes nothing."""

import logging
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from crawlers.errors import InputError
from crawlers.files.kinds.comments import COMMENTS_OF_ONE_POST
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.kinds.pages import ROW_RECORDS, NotAPageError, Said, may_be_page, page_entries
from crawlers.files.kinds.reading import Entry, read_batches
from crawlers.files.recognising import KindMatcher
from crawlers.files.tables.archives import PlainFile, first_bytes, unpack
from crawlers.files.tables.columns import ColumnChoice, header_key, layout_key
from crawlers.files.tables.matching import Matcher
from crawlers.files.tables.sheets import Sheet, find_sheets
from crawlers.naver_blog.addresses import BlogAddress, parse_address
from crawlers.notes import Note
from crawlers.records.blog import SearchHit
from crawlers.records.shop import Review
from crawlers.values import DATE_ORDERS
from ipsomun.collecting.column_choices import remember_choices, remembered_choices
from ipsomun.collecting.exported_rows import drop_needless_verdicts, store_labels, take_labels
from ipsomun.collecting.import_log import Intake
from ipsomun.collecting.import_reports import ImportReport, Ledger
from ipsomun.collecting.preview.named_products import as_called_now, never_named
from ipsomun.collecting.unnamed_reviews import stored_once
from ipsomun.errors import UserError
from ipsomun.messages.entries import entries_of
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.campaigns.order_sums import refresh_order_sums
from ipsomun.warehouse.products import all_products
from ipsomun.workspace import Workspace

KINDS = {
    "products": "crawlers.files.kinds.products:PRODUCTS",
    "posts": "crawlers.files.kinds.posts:POSTS",
    "comments": "crawlers.files.kinds.comments:COMMENTS",
    "reviews": "crawlers.files.kinds.reviews:REVIEWS",
    "outcomes": "crawlers.files.kinds.campaigns.outcomes:OUTCOMES",
    "brands": "crawlers.files.kinds.brands:BRANDS",
    "opinions": "crawlers.files.kinds.opinions:OPINIONS",
    "lexicon": "crawlers.files.kinds.lexicon:LEXICON",
}
SHOWN_UNREAD_COLUMNS = 40
_OF_A_PRODUCT = (SearchHit, Review)

log = logging.getLogger(__name__)


def import_files(
    workspace: Workspace,
    kind: str,
    paths: Sequence[Path],
    product: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    wording: Wording | None = None,
    user: str | None = None,
    dry_run: bool = False,
    post: str | None = None,
    choices: Sequence[ColumnChoice] = (),
    is_headerless: bool = False,
) -> list[ImportReport]:
    """One report a file. A file that is refused has its `error` set, and does not stop the others.

    `wording` is for the files of rejected rows: by default, that of commands. A `dry_run` stores nothing.
    `post` is the address of the post that comments stand under. `choices` outrank the remembered ones.
    """
    reader = reader_of(kind, post)
    if date_order and date_order not in DATE_ORDERS:
        raise UserError("files.option.date_order")
    if product is not None and not (product := " ".join(product.split())):
        raise UserError("files.option.product")
    try:
        address = None if post is None else _post_address(post)
    except InputError as error:
        return [ImportReport(str(path), error=error.note) for path in paths]
    remembered = remembered_choices(workspace.warehouse, kind)
    matcher = KindMatcher(kind, reader.schema, columns or {}, [*choices, *remembered], is_headerless)
    said, wording = Said(product, address), wording or terminal_wording()
    with workspace.rehearsed() if dry_run else nullcontext(workspace) as target:
        job = _Import(target, kind, reader, matcher, choices, said, encoding, date_order, wording, user)
        reports = [report for path in paths for report in job.import_path(Path(path))]
    if kind == "outcomes" and not dry_run and not workspace.warehouse.is_rehearsal:
        refresh_order_sums(workspace.warehouse)
    return reports


def _post_address(given: str) -> BlogAddress:
    if not (address := parse_address(given)).log_no:
        raise InputError("files.posts.blog_only", given=given)
    return address


def reader_of(kind: str, post: str | None = None) -> Kind:
    if kind not in KINDS:
        raise UserError(
            "files.option.kind", name=kind, suggestion=did_you_mean(kind, KINDS), kinds=list(KINDS)
        )
    if post is not None and kind != "comments":
        raise UserError("files.option.post")
    return resolve_name(KINDS[kind]) if post is None else COMMENTS_OF_ONE_POST


def chosen_columns(options: Sequence[str] | None) -> dict[str, str]:
    """From options of the form FIELD=HEADER. FIELD is a field's name, or its words in either language."""
    pairs = [option.partition("=") for option in options or ()]
    if wrong := [field for field, equals, _ in pairs if not equals]:
        raise UserError("files.option.column", given=wrong[0])
    return {_field_named(field): header.strip() for field, _, header in pairs}


def _field_named(words: str) -> str:
    for code, entry in entries_of("files").items():
        section, _, name = code.rpartition(".")
        if section == "files.field" and header_key(words) in map(header_key, entry):
            return name
    return words.strip().lower()


@dataclass
class _Import:
    workspace: Workspace
    name: str
    kind: Kind
    matcher: Matcher
    new_choices: Sequence[ColumnChoice]
    said: Said
    encoding: str | None
    date_order: str | None
    wording: Wording
    user: str | None

    def import_path(self, path: Path) -> list[ImportReport]:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                files = unpack(path, Path(scratch))
            except InputError as error:
                return [ImportReport(str(path), error=error.note)]
            labels = [str(path)] if len(files) == 1 else [f"{path}/{file.name}" for file in files]
            return [self._import_file(*pair, Path(scratch)) for pair in zip(files, labels, strict=True)]

    def _import_file(self, file: PlainFile, label: str, scratch: Path) -> ImportReport:
        intake = Intake(self.workspace.warehouse, self.name, label, self.said.product, self.user)
        chosen: list[ColumnChoice] = []
        with Ledger(
            ImportReport(label), self.workspace.folder("rejected"), self.name, self.wording
        ) as ledger:
            try:
                for sheet in self._sheets_unless_page(file, intake, ledger, scratch):
                    chosen += self._choice_in(sheet)
                    self._import_sheet(sheet, intake, ledger)
            except InputError as error:
                ledger.report.error = error.note
            if self.name == "posts":
                with self.workspace.warehouse.read() as connection:
                    ledger.products, renamed = as_called_now(connection, ledger.products)
                ledger.report.notes += renamed
        intake.finish(ledger.report)
        if chosen and ledger.report.import_id:
            remember_choices(self.workspace.warehouse, ledger.report.import_id, chosen)
        return ledger.report

    def _choice_in(self, sheet: Sheet) -> list[ColumnChoice]:
        """To be remembered, if it was made for this import. Tables with no header cannot be told apart."""
        choice = self.matcher.choice(sheet.header)
        if choice and choice not in self.new_choices:
            sheet.notes.append(Note("files.column.remembered"))
        if sheet.columns.is_header_assumed or not (self.matcher.chosen or choice in self.new_choices):
            return []
        return [ColumnChoice(layout_key(sheet.header), sheet.columns.positions)]

    def _sheets_unless_page(
        self, file: PlainFile, intake: Intake, ledger: Ledger, scratch: Path
    ) -> list[Sheet]:
        """A site's page or reply is imported here and now. Other HTML and JSON may hold a table."""
        doubt = None
        if self.name in ROW_RECORDS and not self.matcher.chosen and may_be_page(file):
            try:
                notes = ledger.report.notes
                entries = page_entries(file, self.name, self.said, self.encoding, ledger.reject, notes)
                _store(entries, intake, ledger)
                return []
            except NotAPageError as error:
                doubt = error.note if b"<html" in first_bytes(file.path, 4_096).lower() else None
        try:
            return find_sheets(file, self.matcher, self.encoding, scratch)
        except InputError as error:
            raise InputError("common.sentences", notes=[doubt, error.note]) from None

    def _import_sheet(self, sheet: Sheet, intake: Intake, ledger: Ledger) -> None:
        if self.kind.check:
            self.kind.check(sheet)
        if self.date_order:
            sheet.columns.date_order = self.date_order
        with self.workspace.warehouse.read() as connection:
            known = [product["name"] for product in all_products(connection)]
            if self.name == "posts" and self.said.product:
                sheet.notes += never_named(connection, self.said.product, sheet)
        source = Source(sheet, self.said.product, known, self.said.post)
        ledger.worksheet = sheet.worksheet
        with (
            stored_once(self.workspace.warehouse, intake, source) if self.name == "reviews" else nullcontext()
        ):
            for number, batch in enumerate(read_batches(self.kind, source, ledger.reject)):
                drop_needless_verdicts(self.workspace.warehouse, batch)
                _store(batch, intake, ledger)
                if number:
                    log.info(Note("files.progress", file=sheet.name, rows=ledger.report.read))
        used = set(sheet.columns.positions.values())
        unread = [
            sheet.columns.label(place)
            for place, header in enumerate(sheet.header)
            if header and place not in used
        ]
        if unread and not self.kind.reads_every_column:
            source.note("files.column.not_read", columns=unread[:SHOWN_UNREAD_COLUMNS])
        ledger.report.notes += [note for note in sheet.notes if note not in ledger.report.notes]


def _store(batch: list[Entry], intake: Intake, ledger: Ledger) -> None:
    labels = take_labels(batch)
    records = [record for entry in batch for record in entry.records]
    changes = iter(intake.store(records + [record for entry in batch for record in entry.beside]))
    for entry in batch:
        ledger.count(entry.number, [next(changes) for _ in entry.records])
    if labels:
        with intake.writing() as (connection, delivery):
            store_labels(connection, delivery.source, labels)
    named = (record for entry in batch for record in entry.records if type(record) in _OF_A_PRODUCT)
    ledger.products.update(record.product for record in named if record.product)
