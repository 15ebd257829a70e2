"""What posts' brands give the share of the top 10 and the digest."""

from crawlers.naver_blog.site import MOBILE_SEARCH
from crawlers.records.search import order_records
from ipsomun.market.brands.ours import mark_ours
from ipsomun.warehouse.records import store_records
from tests.market.brands.conftest import PRODUCT
from tests.market.searches import ago
from tests.web.hosting import Browser, parsed


def test_our_share_against_rivals_and_their_waves(database, market, cli):
    for days_ago, numbers in ((8, (0, 2, 4, 1, 40)), (0, (20, 21, 0, 1, 40))):
        posts = [(f"writer{n:02}", str(223_000_000_000 + n)) for n in numbers]
        store_records(
            market.warehouse, order_records(PRODUCT, MOBILE_SEARCH, posts, ago(days_ago), is_whole=True)
        )

    def shares():
        rows = cli("market", "positions", PRODUCT, "--show", "share", "--format", "jsonl").rows
        return [(row["side"], row["brand"], row["places"]) for row in rows]

    def news(*options):
        return [
            row
            for row in cli("digest", PRODUCT, *options, "--format", "jsonl").rows
            if row["count"] is not None
        ]

    assert {side for side, *_ in shares()} == {"branded", "unknown"}
    mark_ours(market, PRODUCT, "포그리아", True)
    assert shares() == [
        ("ours", "포그리아", 4),
        ("rival", "누벨리온", 2),
        ("rival", "미스텔로", 2),
        ("unknown", None, 2),
    ]
    assert "Ours from 3 to 1 of the top 10; 누벨리온 from 0 to 2" in news()[0]["text"]

    [wave] = news("--until", "2024-04-16")
    assert wave["text"].startswith("A new wave for 누벨리온: 6 bloggers") and len(wave["posts"]) == 6
    browser = Browser(market)
    link = parsed(browser.get("/market/digest", until="2024-04-16")).css_first("#wave a").attributes["href"]
    assert browser.http.get(link).text.count("누벨리온 가습기 사용 후기") == 6
    # It began on the 10th, but a week ending on the 11th could not have shown it.
    assert news("--until", "2024-04-18")[0]["text"].startswith("A new wave")
    assert "reached into this week" in news("--until", "2024-04-21")[0]["text"]
    assert news("--until", "2024-04-30") == []
    mark_ours(market, PRODUCT, "누벨리온", True)
    assert news("--until", "2024-04-16") == []
