"""Made-up brands, reviews and posts for the demo. Each shopper has a concern, and buys and writes by it."""

import random
from datetime import datetime, timedelta

from crawlers.korean_time import SEOUL
from crawlers.records.consumer import Brand, Opinion
from crawlers.records.shop import Listing, Review
from ipsomun.warehouse.records import store_records
from ipsomun.workspace import Workspace

SHOP = "demo"
FIRST_DAY = datetime(2025, 1, 6, tzinfo=SEOUL)
CONCERNS = {
    "dry": ("보습", "수분", "영양"),
    "sensitive": ("진정", "성분", "장벽"),
    "ageing": ("탄력", "주름", "광채"),
    "oily": ("모공", "흡수", "마무리"),
}
BRANDS = {
    "물빛담": "dry",
    "이슬정원": "dry",
    "풀잎공방": "sensitive",
    "순한들": "sensitive",
    "달빛결": "ageing",
    "시간의샘": "ageing",
    "맑은바람": "oily",
    "보송하루": "oily",
}
ROUTINE = ("토너", "세럼", "크림", "마스크팩", "선크림")
PRAISE = (
    "{} 정말 좋아요.",
    "{} 최고예요, 아주 만족합니다.",
    "{} 너무 마음에 들어요.",
    "{} 좋아서 또 살 거예요.",
)
BLAME = ("{} 너무 별로예요.", "{} 최악이라 실망했어요.", "{} 기대 이하라 후회돼요.")
ASIDES = ("가격", "품질", "디자인", "향", "용량")


def seed_consumers(workspace: Workspace, shoppers: int = 240, seed: int = 7) -> None:
    """Store them. Doing so again changes nothing. `refresh_consumers` then has something to publish."""
    chance = random.Random(seed)
    records: list[object] = [
        Brand(brand=name, tags=list(CONCERNS[concern])) for name, concern in BRANDS.items()
    ]
    records += [
        Listing(shop=SHOP, listing_id=f"{brand} {kind}", name=f"{brand} {kind}", brand=brand, category=kind)
        for brand in BRANDS
        for kind in ROUTINE
    ]
    for number in range(1, shoppers + 1):
        concern = chance.choice(list(CONCERNS))
        records += _reviews(f"shopper{number:03}", concern, chance)
        if number % 8 == 0:
            text = " ".join(chance.choice(PRAISE).format(tag) for tag in chance.sample(CONCERNS[concern], 2))
            records.append(
                Opinion(user=f"poster{number // 8:02}", opinion_id=SHOP, text=text, written_at=FIRST_DAY)
            )
    store_records(workspace.warehouse, records)


def _reviews(shopper: str, concern: str, chance: random.Random) -> list[Review]:
    """A shopper goes through a routine, mostly with brands made for their concern."""
    suited = [brand for brand in BRANDS if BRANDS[brand] == concern]
    traits = {
        "age": chance.choice(("20대", "30대", "40대")),
        "gender": chance.choice(("여성", "여성", "남성")),
    }
    day = FIRST_DAY + timedelta(days=chance.randrange(120))
    reviews: list[Review] = []
    for kind in ROUTINE[: chance.randint(2, len(ROUTINE))]:
        brand = chance.choice(suited if chance.random() < 0.7 else list(BRANDS))
        is_pleased = chance.random() < (0.92 if brand in suited else 0.35)
        topics = [*chance.sample(CONCERNS[BRANDS[brand]], 2), chance.choice(ASIDES)]
        praised = [is_pleased, is_pleased, chance.random() < 0.7]
        day += timedelta(days=chance.randint(3, 30))
        review = Review(
            shop=SHOP,
            review_id=f"{shopper}-{len(reviews) + 1}",
            listing_id=f"{brand} {kind}",
            reviewer=shopper,
            is_reviewer_masked=False,
            reviewer_traits=traits,
            rating=float(1 + 3 * is_pleased + praised[-1]),
            text=" ".join(
                chance.choice(PRAISE if up else BLAME).format(topic)
                for topic, up in zip(topics, praised, strict=True)
            ),
            written_at=day,
        )
        reviews.append(review)
    return reviews
