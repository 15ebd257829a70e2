"""What a blogger said to an offer. Recording an answer twice records it once."""

from ipsomun.campaigns.board import fee_on_the_table
from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.books.members import drop_out, hire
from ipsomun.campaigns.choosing.applicants import applicant_ids, choose, named_applicant, stored_applicants
from ipsomun.campaigns.store import find_campaign
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.campaigns.events import FeeAgreed
from scoring.notes import Note


def record_agreement(workspace: Workspace, name: str, blogger: str, fee: str = "") -> Note:
    """Agree `fee`, or else the one that stands, and pin them, or hire them if the list is frozen.

    Where a frozen list cannot take them, the agreement is kept and the refusal says so.
    """
    if fee.strip():
        set_fees(workspace, name, {blogger: fee})
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        applicants = {row["blog_id"]: row for row in stored_applicants(connection, campaign, parts=())}
        blog_id = named_applicant(campaign, blogger, applicants)
        row, standing = applicants[blog_id], campaign.standing(connection, blog_id)
        if not (money := fee_on_the_table(row, standing)):
            raise UserError("campaigns.board.fee_needed", blog_id=blog_id)
        if not standing.agreed:
            campaign.record(connection, blog_id, FeeAgreed(*money))
        campaign.note_on_applicants(connection, {blog_id: {"choice": "pin"}})
    if campaign.frozen_at and standing.role != "hired":
        try:
            hire(workspace, name, blog_id)
        except UserError as error:
            if error.note["code"] != "campaigns.member.already_hired":
                raise UserError("campaigns.board.not_hired", blog_id=blog_id, cause=error.note) from None
    code = "campaigns.board.hired" if campaign.frozen_at else "campaigns.board.pinned"
    return Note(code, blog_id=blog_id, fee=money.won)


def record_refusal(workspace: Workspace, name: str, blogger: str) -> str | None:
    """Keep them off the shortlist. If they were hired, return the reserve who takes their place."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        blog_id = named_applicant(campaign, blogger, applicant_ids(connection, campaign))
        is_hired = campaign.standing(connection, blog_id).role == "hired"
    if is_hired:
        return drop_out(workspace, name, blog_id)
    choose(workspace, name, blog_id, "ban")
    return None
