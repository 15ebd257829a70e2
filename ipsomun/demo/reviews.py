"""Made-up shop reviews of the demo's first product. Each brand has a strength and a fault of its own."""

import random
from datetime import datetime, timedelta

from crawlers.records.shop import Review
from ipsomun.demo.consumers import SHOP
from ipsomun.demo.site.phrases import PRODUCTS
from ipsomun.warehouse.records import store_records
from ipsomun.workspace import Workspace

REVIEWS_A_BRAND = 420
DAYS = 180
LEAKING_REVIEWS = 9
SKIN_TYPES = ("건성", "지성", "민감성", None)
PRAISE = {
    "scent": ("향이 은은해서 좋아요.", "향기가 오래가서 마음에 들어요.", "빨래에서 좋은 향이 나요."),
    "effect": ("세척력이 정말 좋아요.", "얼룩이 깨끗하게 지워져서 만족해요.", "세정력이 뛰어나요."),
    "price": ("가격이 저렴해서 좋아요.", "가성비가 최고예요.", "싸게 잘 샀어요."),
    "ease": ("하나만 넣으면 되니 편해요.", "쓰기가 정말 간편해요."),
    "delivery": ("배송이 빨라서 좋아요.", "배송이 하루 만에 와서 만족해요."),
}
BLAME = {
    "price": ("가격이 너무 비싸요.", "가격이 올라서 부담스러워요."),
    "irritation": ("피부가 가렵고 따가워요.", "자극이 심해서 트러블이 났어요."),
    "scent": ("향이 너무 독해서 별로예요.", "냄새가 심해서 머리가 아파요."),
    "effect": ("세척력이 약해서 실망했어요.", "효과가 전혀 없어요."),
    "packaging": ("포장이 터져서 왔어요.", "뚜껑이 깨져서 왔네요.", "포장이 엉망이라 화가 나요."),
}
OPENINGS = (
    "{}주째 쓰고 있어요.",
    "식구가 {}명인 집이에요.",
    "이번이 {}번째 주문이에요.",
    "수건 {}장을 빨아 봤어요.",
)
# For each of the product's brands in turn: its strength, and its fault.
CHARACTERS = (("scent", "price"), ("effect", "irritation"), ("price", "scent"))


def seed_reviews(workspace: Workspace, now: datetime, seed: int = 11) -> None:
    """None names its reviewer. The first brand's parcels began to break a few days before `now`."""
    dice, product = random.Random(seed), PRODUCTS[0]
    reviews: list[Review] = []

    def add(
        brand: str, days: float, stars: int, remarks: list[str], skin: str | None, is_trial: bool
    ) -> None:
        review = Review(
            shop=SHOP,
            review_id=f"review-{len(reviews) + 1}",
            product=f"{brand} {product.name} 40개입",
            brand=brand,
            rating=stars,
            text=" ".join([dice.choice(OPENINGS).format(dice.randint(2, 9)), *dict.fromkeys(remarks)]),
            written_at=now - timedelta(days=days),
            is_sponsored=is_trial,
            reviewer_traits={"skin_type": skin} if skin else None,
        )
        reviews.append(review)

    for brand, (strength, fault) in zip(product.brands, CHARACTERS, strict=False):
        for _ in range(REVIEWS_A_BRAND):
            skin, is_trial = dice.choice(SKIN_TYPES), dice.random() < 0.12
            is_hurt = fault == "irritation" and skin == "민감성"
            if not is_trial and dice.random() < (0.45 if is_hurt else 0.18):
                topic = fault if dice.random() < 0.7 else dice.choice(("effect", "effect", *BLAME))
                stars, remarks = dice.randint(1, 2), [dice.choice(BLAME[topic])]
            else:
                topics = [strength] * (dice.random() < 0.5) + dice.sample(
                    [each for each in PRAISE if each != fault], 2
                )
                stars, remarks = (
                    dice.choice((4, 5, 5)),
                    [dice.choice(PRAISE[topic]) for topic in dict.fromkeys(topics[:2])],
                )
            add(brand, dice.uniform(0, DAYS), stars, remarks, skin, is_trial)
    for _ in range(LEAKING_REVIEWS):
        add(product.brands[0], dice.uniform(1, 5), 1, dice.sample(BLAME["packaging"], 2), None, False)
    store_records(workspace.warehouse, reviews)
