"""One made-up campaign, taken from its applicant sheet to its report against the practice site."""

import random
import tempfile
from datetime import timedelta
from pathlib import Path

from ipsomun.campaigns.books.members import drop_out, freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.rows import MemberLine
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.demo.site.practice import PracticeSite
from ipsomun.demo.site.writing import PracticePost, Writer
from ipsomun.reports.tabular import write_file
from ipsomun.workspace import Workspace

NAME = "연습 캠페인"
KEYWORD = "캡슐 세제 후기"
APPLICANTS = 36
PRICE = 24_000
FEES = ("제품만", "2만원", "30,000", "5만원", "8만원", "12만 원")
SPELLINGS = (
    "https://blog.naver.com/{}",
    "{}",
    "m.blog.naver.com/{}",
    "https://blog.naver.com/PostList.naver?blogId={}",
)


def seed_campaign(workspace: Workspace, site: PracticeSite) -> str:
    """The site must be serving, and the workspace must point at it. Returns the campaign's name."""
    dice, product, today = random.Random(site.seed), site.products[0], site.now.date()
    create_campaign(
        workspace,
        NAME,
        product=product.name,
        budget="70만원",
        places=12,
        product_cost=9_000,
        shipping_cost=3_000,
        starts_on=today - timedelta(days=21),
        deadline=today - timedelta(days=7),
        shop_url="https://smartstore.naver.com/made-up-shop/products/1",
        brand=product.brands[0],
        competitors=product.brands[-1:],
        keywords=[product.name, KEYWORD],
        banned_words=["최저가"],
        min_photos=5,
        min_characters=200,
        body_keywords=2,
    )
    with tempfile.TemporaryDirectory() as folder:
        load_applicants(workspace, NAME, _written(Path(folder, "신청자.xlsx"), _applicant_sheet(site, dice)))
        vet_applicants(workspace, NAME)
        freeze(workspace, NAME)
        drop_out(workspace, NAME, _hired(workspace)[-1]["blog_id"])
        hired = _hired(workspace)
        posts = [_post(site, dice, member, place) for place, member in enumerate(hired[:-1])]
        check_campaigns(workspace, NAME)
        site.delete_post(posts[-1].blog_id, posts[-1].log_no, only_hide=True)
        check_campaigns(workspace, NAME)
        import_sales(
            workspace, NAME, [_written(Path(folder, "채널.csv"), _shop_export(site, dice, hired[:-1]))]
        )
    return NAME


def _written(path: Path, rows: list[dict[str, object]]) -> Path:
    write_file(path, rows, list(rows[0]))
    return path


def _hired(workspace: Workspace) -> list[MemberLine]:
    return [member for member in member_rows(workspace, NAME) if member["role"] == "hired"]


def _applicant_sheet(site: PracticeSite, dice: random.Random) -> list[dict[str, object]]:
    blogs = list(site.blogs.values())[:APPLICANTS]
    rows = [
        (
            dice.choice(SPELLINGS).format(blog.blog_id),
            FEES[min(int(blog.daily_visitors**0.5 / 12 + dice.random()), 5)],
        )
        for blog in blogs
    ]
    rows += [(blogs[0].blog_id.upper(), ""), ("https://example.com/made-up", "3만원"), ("madeup_nobody", "")]
    return [
        {"이름": f"신청자 {n}", "블로그 주소": blog, "희망 원고료": fee}
        for n, (blog, fee) in enumerate(rows, 1)
    ]


def _post(site: PracticeSite, dice: random.Random, member: MemberLine, place: int) -> PracticePost:
    """The third has too few photos and no link, and the sixth discloses only at the end."""
    product = site.products[0]
    writer = Writer(dice, site.blogs[member["blog_id"]], product)
    lines = [
        f"{product.name} 2주 사용 기록입니다.",
        *writer.lines(product.facts, 8),
        *writer.lines(product.opinions, 3),
    ]
    lines = [line for line in lines if product.brands[-1] not in line] + [
        f"{product.name} 고르실 때 참고하세요."
    ]
    return site.add_post(
        member["blog_id"],
        product=product.name,
        title=f"{product.brands[0]} {product.name} 2주 사용 후기",
        text="\n".join(lines),
        sponsorship="text",
        is_disclosed_at_start=place != 5,
        photos=3 if place == 2 else dice.randint(6, 12),
        links=[] if place == 2 else [str(member["link"])],
        posted_at=site.now - timedelta(days=dice.uniform(8, 14)),
    )


def _shop_export(
    site: PracticeSite, dice: random.Random, members: list[MemberLine]
) -> list[dict[str, object]]:
    """Made up: visits follow a blog's size, and orders its writer's care."""
    channels = [
        (str(member["link"]).rpartition("=")[2], site.blogs[member["blog_id"]])
        for member in members
        if member is not members[2]
    ]
    rows = []
    for tag, blog in [*channels, ("made-up-newsletter", channels[0][1])]:
        visits = int(blog.daily_visitors**0.7 * dice.uniform(0.6, 2.2))
        orders = sum(dice.random() < 0.01 + 0.06 * blog.care for _ in range(visits))
        refunded = sum(dice.random() < 0.08 for _ in range(orders))
        sales = {
            "결제수": orders,
            "결제금액": orders * PRICE,
            "환불건수": refunded,
            "환불금액": refunded * PRICE,
        }
        rows.append({"nt_source": "naver.blog", "nt_detail": tag, "유입수": visits} | sales)
    return rows
