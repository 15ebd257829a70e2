"""Coupons. A code stays with its blogger after it is replaced, so that its orders do."""

import re
import unicodedata

from ipsomun.campaigns.store import Campaign, all_campaigns, find_campaign
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.campaigns.events import CouponIssued, CouponWithdrawn
from scoring.campaigns.links import shop_of


def set_coupon(workspace: Workspace, name: str, blog_id: str, coupon: str, *, move: bool = False) -> None:
    """Record the code that the shop issued. `move` takes it from its holder, with all its orders.

    A blogger may keep their own code in the shop's next campaign. Its orders then go by their dates.
    """
    coupon = " ".join(unicodedata.normalize("NFC", coupon).upper().split())
    if not re.fullmatch(r"[\w .-]{1,60}", coupon):
        raise UserError("campaigns.member.bad_coupon")
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = campaign.hired(connection, blog_id)
        holders = [
            (other, holder)
            for other in all_campaigns(connection)
            for holder in other.standings(connection).values()
            if (other.code, holder.blog_id) != (campaign.code, member.blog_id)
            and any(each.coupon == coupon for each in holder.coupons)
        ]
        for other, holder in holders:
            if move:
                other.record(connection, holder.blog_id, CouponWithdrawn(coupon))
            elif holder.blog_id != member.blog_id or _shop(other) != _shop(campaign):
                raise UserError(
                    "campaigns.member.coupon_taken", coupon=coupon, blog_id=holder.blog_id, name=other.name
                )
        if member.coupons[-1:] != [CouponIssued(coupon)]:
            campaign.record(connection, member.blog_id, CouponIssued(coupon))


def _shop(campaign: Campaign) -> str | None:
    return campaign.brief.shop_url and shop_of(campaign.brief.shop_url)
