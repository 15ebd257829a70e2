"""A small made-up workspace, in which every text that a stranger writes holds markup or a formula."""

import random
from datetime import datetime, timedelta

from crawlers.korean_time import SEOUL
from crawlers.naver_blog.site import API_SEARCH
from crawlers.records.blog import Blogger, Comment, Post, SearchHit, VisitorReading
from crawlers.records.search import order_records
from crawlers.records.shop import Review
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.invitations import invite_bloggers
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.demo.consumers import seed_consumers
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.records import store_records

MARKUP = '"><blink>'
FORMULA = "=1+1"
PRODUCT, OTHER_PRODUCT = "드립 커피", f"등산화/{MARKUP}"
OPEN_CAMPAIGN, FROZEN_CAMPAIGN = f"봄/{MARKUP}", f"겨울 & {MARKUP}"
BLOGGERS = [f"writer{number:02}" for number in range(12)]
HIDDEN_COUNTER = BLOGGERS[3]
TODAY = datetime(2025, 6, 1, tzinfo=SEOUL)
WORDS = "향기 원두 아침 주말 가격 포장 배송 산책 가족 사진 날씨 기분 색깔 무게 선반 정리".split()  # noqa: SIM905


def fill(workspace):
    chance, records = random.Random(1), []
    for product in (PRODUCT, OTHER_PRODUCT):
        add_product(workspace, product, is_it=False, description=MARKUP)
    for number, blog_id in enumerate(BLOGGERS):
        records.append(Blogger(blog_id=blog_id, nickname=f"{FORMULA}{MARKUP}{number}", category=MARKUP))
        for age in range(0 if blog_id == HIDDEN_COUNTER else 5):
            day = TODAY.date() - timedelta(days=age)
            records.append(VisitorReading(blog_id=blog_id, day=day, visitors=100 * (number + 1)))
        for age in range(3):
            product = PRODUCT if number < 8 else OTHER_PRODUCT
            records += _post(chance, blog_id, age, product, is_paid=age < number % 3)
    for age in (2, 0):
        found = [(blog_id, f"22300000000{age}") for blog_id in BLOGGERS]
        records += order_records(PRODUCT, API_SEARCH, found, TODAY - timedelta(days=age), is_whole=True)
    store_records(workspace.warehouse, records)
    run_nightly(workspace, crawl=False)
    _campaigns(workspace)
    seed_consumers(workspace, shoppers=30)
    said = {"brand": MARKUP, "rating": 5, "reviewer_traits": {"skin_type": MARKUP}, "written_at": TODAY}
    praise = [f"{FORMULA} 향이 {MARKUP} 정말 좋아요 {number}" for number in range(6)]
    reviews = [
        Review(shop="shop", review_id=text, product=f"{MARKUP} {PRODUCT}", text=text, **said)
        for text in praise
    ]
    store_records(workspace.warehouse, reviews)
    refresh_consumers(workspace)


def _campaigns(workspace):
    """One that is ready to be frozen, and one with a post that needs a fix, and sales."""
    sheet, sales = workspace.home / "sheet.csv", workspace.home / "sales.csv"
    rows = [f"{blog_id},{number}만원" for number, blog_id in enumerate([*BLOGGERS, "nobody", BLOGGERS[0]])]
    sheet.write_text("\n".join(["블로그,원고료", *rows]))
    for name in (OPEN_CAMPAIGN, FROZEN_CAMPAIGN):
        terms = {"starts_on": "2025-05-30", "shop_url": "shop.example/1", "brand": MARKUP, "keywords": MARKUP}
        create_campaign(workspace, name, product=PRODUCT, budget=200_000, places=3, **terms)
        load_applicants(workspace, name, sheet)
        vet_applicants(workspace, name, crawl=False)
        choose(workspace, name, "nobody", "ban")
    invite_bloggers(workspace, OPEN_CAMPAIGN, BLOGGERS[:1])
    freeze(workspace, FROZEN_CAMPAIGN)
    check_campaigns(workspace, FROZEN_CAMPAIGN, crawl=False, now=TODAY)
    coupon = member_rows(workspace, FROZEN_CAMPAIGN)[0]["coupon"]
    sales.write_text(f"쿠폰 코드,주문 수,매출\n{coupon},9,270000\n<blink>,1,30000\n")
    import_sales(workspace, FROZEN_CAMPAIGN, [sales])


def _post(chance, blog_id, age, product, is_paid):
    key = {"blog_id": blog_id, "log_no": f"22300000000{age}", "observed_at": TODAY}
    body = " ".join(f"{product} {' '.join(chance.sample(WORDS, 4))}이 좋았어요." for _ in range(12))
    opening = f"업체로부터 제품을 무상으로 제공받아 {MARKUP} 작성했습니다.\n" if is_paid else ""
    return [
        Post(
            **key,
            title=f"{product} 후기 {MARKUP}",
            text=opening + body,
            posted_at=TODAY - timedelta(days=9 * age),
            image_count=chance.randrange(20),
            like_count=chance.randrange(40),
            comment_count=2,
        ),
        SearchHit(**key, product=product),
        Comment(**key, position=1, text=f"이거 어디서 사셨어요? 저도 써 보고 싶어요 {MARKUP}"),
        Comment(**key, position=2, text="잘 보고 갑니다. 좋은 하루 보내세요"),
    ]
