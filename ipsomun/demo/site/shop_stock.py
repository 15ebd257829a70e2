"""The practice site's made-up shop listings and their reviews."""

import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from crawlers.shops.addresses import ShopAddress, parse_shop_address
from ipsomun.demo.site.world import World

REVIEWS_A_LISTING = 70
SHOPPERS = 120
_ADDRESSES = {
    "coupang": "www.coupang.com/vp/products/9{:09}",
    "smartstore": "smartstore.naver.com/madeup/products/8{:09}",
    "brandstore": "brand.naver.com/madeup/products/7{:09}",
    "oliveyoung": "www.oliveyoung.co.kr/store/goods/getGoodsDetail.do?goodsNo=A9{:011}",
    "amazon": "www.amazon.com/dp/B0MADE{:04}",
}
_PRAISE = (
    "배송이 빨라요.",
    "품질이 좋아서 만족합니다.",
    "가격 대비 훌륭해요.",
    "또 사고 싶어요.",
    "가족도 좋아해요.",
)
_BLAME = ("생각보다 별로예요.", "포장이 엉망이었어요.", "금방 망가져서 실망했어요.", "너무 비싸요.")
_ENGLISH_PRAISE = ("Arrived quickly.", "Great quality.", "Good value.", "I would buy it again.")
_ENGLISH_BLAME = ("Not as described.", "It broke in a week.", "Far too expensive.")


@dataclass
class PracticeReview:
    number: int
    shopper: int
    stars: int
    text: str
    written_at: datetime
    is_trial: bool

    @property
    def nickname(self) -> str:
        return f"연습고객{self.shopper}"


@dataclass
class PracticeListing:
    address: ShopAddress
    product: str
    brand: str
    price: int
    reviews: list[PracticeReview] = field(default_factory=list)
    """Newest first."""
    shown_reviews: int | None = None
    """The shop's cap on each order of its list."""
    signed_out_reviews: int | None = None
    """Olive Young asks for a sign-in after so many of each order."""

    @property
    def name(self) -> str:
        return f"{self.brand} {self.product}"

    @property
    def url(self) -> str:
        return self.address.url


class Stock:
    def __init__(self, world: World) -> None:
        self._world, self._dice = world, random.Random(world.seed)
        self._last_review = 5_000_000_000
        self.listings: list[PracticeListing] = []
        for shop in _ADDRESSES:
            self.add_listing(shop)

    def add_listing(self, shop: str, reviews: int = REVIEWS_A_LISTING) -> PracticeListing:
        """`shop` may also be brandstore."""
        number = len(self.listings)
        product = self._world.products[number % len(self._world.products)]
        address = parse_shop_address(_ADDRESSES[shop].format(number))
        listing = PracticeListing(
            address, product.name, self._dice.choice(product.brands), 9_900 + 1_000 * number
        )
        self.listings.append(listing)
        midnight = self._world.now.replace(hour=0, minute=0, second=0, microsecond=0)
        for hours in range(reviews * 7, 0, -7):
            self.add_review(listing, midnight - timedelta(hours=hours))
        return listing

    def add_review(self, listing: PracticeListing, written_at: datetime | None = None) -> PracticeReview:
        dice, self._last_review = self._dice, self._last_review + 1
        stars = dice.choices((1, 2, 3, 4, 5), (2, 1, 1, 4, 12))[0]
        is_english = listing.address.shop == "amazon"
        praise, blame = (_ENGLISH_PRAISE, _ENGLISH_BLAME) if is_english else (_PRAISE, _BLAME)
        text = "\n".join(dice.sample(praise if stars > 3 else blame, 2))
        moment = (written_at or self._world.now).replace(microsecond=0)
        review = PracticeReview(
            self._last_review, dice.randrange(SHOPPERS), stars, text, moment, dice.random() < 0.1
        )
        listing.reviews.insert(0, review)
        return review

    def find(self, shop: str, listing_id: object) -> PracticeListing | None:
        return next((each for each in self.listings if each.address[:2] == (shop, str(listing_id))), None)
