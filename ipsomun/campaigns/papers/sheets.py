"""The courier's sheet and the payout sheet: the books, joined to the marketer's own file as it is read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from crawlers.files.kinds.campaigns.contacts import CONTACT_FIELDS, Contact, Contacts, read_contacts
from crawlers.files.tables.columns import field_words
from ipsomun.campaigns.choosing.sheets import read_sheet
from ipsomun.campaigns.notes import in_words
from ipsomun.campaigns.papers.payouts import Payee, Payout, named_among, still_owed, total_of
from ipsomun.collecting.preview.understanding import Reading
from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.reports import spreadsheets
from ipsomun.workspace import Workspace
from scoring.notes import Note

FOR_A_PARCEL = ("recipient", "phone", "postcode", "street", "street_detail", "option", "delivery_note")
FOR_A_FEE = ("recipient", "bank", "account", "holder", "resident_number", "business_number")
Line = dict[str, object]


class Joined(NamedTuple):
    workbook: bytes
    blog_ids: list[str]
    notes: list[Note]
    """They name bloggers by their ids alone."""


def courier_sheet(
    workspace: Workspace,
    name: str,
    path: Path,
    wording: Wording,
    bloggers: Sequence[str] = (),
    reading: Reading | None = None,
) -> Joined:
    """For the named bloggers, else for all who still wait for the product. Nothing is recorded."""
    owed = still_owed(workspace, name)
    owed.campaign.require_frozen()
    named = named_among(bloggers, owed.parcels, "papers.courier.not_owed")
    if not (members := [row for row in owed.parcels if not named or row["blog_id"] in named]):
        raise UserError("papers.courier.nobody")
    held = {
        row["blog_id"]: [Note("campaigns.note.unanswered")]
        for row in members
        if row["is_unanswered"] and not named
    }
    if not (members := [row for row in members if row["blog_id"] not in held]):
        raise UserError("papers.sending.all_unanswered", blog_ids=sorted(held))
    needed = ("recipient", "phone", "street")
    contacts = _contacts(workspace, path, reading, FOR_A_PARCEL, needed)
    lines, doubts = [], {}
    for row in members:
        contact = contacts.by_blog.get(row["blog_id"], Contact())
        doubts[row["blog_id"]] = _doubts(contact, needed)
        parcel = {"item": owed.campaign.brief.product, "quantity": 1, "blog_id": row["blog_id"]}
        lines.append({**contact.values, **parcel, "doubts": doubts[row["blog_id"]]})
    fields = (*contacts.fields, "item", "quantity", "blog_id", "doubts")
    workbook = _workbook(wording("papers.courier.title"), lines, fields, wording)
    return Joined(
        workbook, list(doubts), [Note("papers.courier.listed", count=len(lines)), *_told(doubts | held)]
    )


def payout_sheet(
    workspace: Workspace,
    name: str,
    path: Path,
    wording: Wording,
    bloggers: Sequence[str] = (),
    reading: Reading | None = None,
    *,
    everyone: bool = False,
) -> Joined:
    """For the named bloggers, else for those whose post is in order, or `everyone` who is owed a fee."""
    owed = still_owed(workspace, name)
    owed.campaign.require_frozen()
    named = named_among(bloggers, [each.member for each in owed.payees], "papers.payout.not_owed")
    payees = [
        each
        for each in owed.payees
        if (each.member["blog_id"] in named if named else everyone or each.is_ready)
    ]
    if not payees:
        raise UserError("papers.payout.none_ready" if owed.payees else "papers.payout.nobody")
    contacts = _contacts(workspace, path, reading, FOR_A_FEE, ("account",))
    lines, doubts = [], {}
    for each in payees:
        blog_id = each.member["blog_id"]
        contact = contacts.by_blog.get(blog_id, Contact())
        doubts[blog_id] = _doubts(contact, ("account", *{"bank"}.intersection(contacts.fields)))
        doubts[blog_id] += _payment_doubts(each, contact)
        lines.append({**contact.values, **_amounts(each), "doubts": doubts[blog_id]})
    total = total_of(payees)
    sums = {part: sum(each.member[part] for each in payees) for part in ("fee", "paid")}
    last = {"blog_id": Note("papers.payout.total"), **sums, **total._asdict()}
    fields = (
        "blog_id",
        *contacts.fields,
        "transfer",
        "tax_text",
        "fee",
        "paid",
        *Payout._fields[:-1],
        "doubts",
    )
    notes = [Note("papers.payout.listed", count=len(payees), due=total.due, transfer=total.transfer)]
    if left := len(owed.payees) - len(payees):
        notes.append(Note("papers.payout.left_out", count=left, due=owed.total.due - total.due))
    workbook = _workbook(wording("papers.payout.title"), lines, fields, wording, last)
    return Joined(workbook, list(doubts), notes + _told(doubts))


def _contacts(
    workspace: Workspace, path: Path, reading: Reading | None, wanted: Sequence[str], needed: Sequence[str]
) -> Contacts:
    reading = reading or Reading()
    chosen = {name: said for name, said in reading.columns.items() if name in CONTACT_FIELDS}
    # Fees come from the books, so a file's fee columns raise no question here.
    others = {name: said for name, said in reading.columns.items() if name not in chosen} | {"fee": ""}
    sheet = read_sheet(workspace, path, replace(reading, columns=others))
    return read_contacts(path, sheet, wanted, needed, chosen, reading.encoding)


def _amounts(payee: Payee) -> Line:
    member, tax = (
        payee.member,
        Note("papers.payout.business" if payee.is_business else "papers.payout.withheld"),
    )
    books = {"blog_id": member["blog_id"], "fee": member["fee"], "paid": member["paid"], "tax_text": tax}
    return {**books, **payee.payout._asdict()}


def _doubts(contact: Contact, needed: Sequence[str]) -> list[Note]:
    if not contact.row_numbers:
        return [Note("papers.doubt.not_in_file")]
    blank = set(needed) - contact.values.keys() - contact.disputed - contact.damaged
    kinds = {"blank": blank, "disputed": contact.disputed, "damaged": contact.damaged}
    return [
        Note(f"papers.doubt.{kind}", fields=[*map(field_words, sorted(names))], rows=contact.row_numbers)
        for kind, names in kinds.items()
        if names
    ]


def _payment_doubts(payee: Payee, contact: Contact) -> list[Note]:
    doubts = [] if payee.is_ready else [Note("papers.doubt.post", state=payee.member["state_text"])]
    if not payee.is_business and any(map(str.isdigit, contact.values.get("business_number", ""))):
        doubts.append(Note("papers.doubt.business"))
    return doubts


def _told(doubts: Mapping[str, list[Note]]) -> list[Note]:
    return [
        Note("files.about", subject=blog_id, cause=each) for blog_id, own in doubts.items() for each in own
    ]


def _workbook(
    title: str, lines: list[Line], fields: Sequence[str], wording: Wording, total: Line | None = None
) -> bytes:
    """The header is the first row, as couriers' and banks' uploads expect."""
    headings = {
        name: wording(field_words(name) if name in CONTACT_FIELDS else f"papers.column.{name}")
        for name in fields
    }
    workbook = Workbook()
    workbook.remove(workbook.active)
    spreadsheets.add_table(workbook, title, [in_words(line, wording) for line in lines], headings)
    sheet = workbook[title]
    for name, cells in zip(fields, sheet.iter_cols(min_row=2), strict=True):
        for cell in cells if name in CONTACT_FIELDS else ():
            # Else Excel makes a number of an account as soon as its cell is edited.
            cell.number_format = "@"
    if total:
        spreadsheets.add_total(sheet, in_words(total, wording), headings)
    return spreadsheets.as_bytes(workbook)
