"""Praise and complaints, from imported reviews to commands, pages and the guide."""

import io
import re
from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa
from openpyxl import load_workbook

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post, SearchHit
from crawlers.records.shop import Review
from ipsomun.campaigns.briefs import create_campaign, get_campaign
from ipsomun.demo.reviews import seed_reviews
from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.brands.rulings import correct_post_brand
from ipsomun.market.topics import texts
from ipsomun.market.topics.changes import topics_are_behind
from ipsomun.market.topics.listings import listing_lines
from ipsomun.market.topics.markets import load_market
from ipsomun.market.topics.refresh import refresh_topics
from ipsomun.market.topics.weeks import negative_posts, rising_complaints
from ipsomun.operations.forget import forget
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.renaming import rename_product
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.market.topics import analysis_topics, topic_mentions, topic_quotes
from tests.web.hosting import Browser, parsed, text_of

JSONL = ("--format", "jsonl")
NOW = datetime(2025, 6, 30, 12, tzinfo=SEOUL)
WEEK = NOW.date() - timedelta(days=6), NOW.date()
PRODUCT, OURS = "캡슐 세제", "뽀송연구소"
DEAR, FAST = "가격이 너무 비싸서 실망했어요.", "배송이 빨라서 정말 좋아요."


@pytest.fixture
def reviewed(workspace):
    add_product(workspace, PRODUCT, is_it=False)
    seed_reviews(workspace, NOW)
    refresh_topics(workspace)
    return workspace


def add_reviews(workspace, *rows, **fields):
    """Each is an id, a shop product and a text."""
    records = [
        Review(shop="shop", review_id=str(number), product=name, brand=name.split()[0], text=text, **fields)
        for number, name, text in rows
    ]
    store_records(workspace.warehouse, records)


def mentions(workspace, *names):
    with workspace.warehouse.read() as connection:
        return sorted(map(tuple, connection.execute(sa.select(*topic_mentions.c[names]).distinct())))


def test_rivals_reviews_come_together_with_no_product_and_no_reviewer(workspace, cli, database):
    add_reviews(workspace, (1, "물빛 수분 선크림 50ml", DEAR), (2, "풀잎 선크림", FAST), rating=3)
    add_reviews(workspace, (3, "물빛 수분 선크림 50ml", "Far too expensive"))
    rows = cli("market", "topics", "선크림", "--topic", "가격", "--polarity", "negative", *JSONL).rows
    assert [(row["brand"], row["count"], row["text_count"]) for row in rows] == [
        ("물빛", 1, 1),
        ("풀잎", 0, 1),
    ]
    assert ("review", "선크림", "물빛", "price", "negative") in mentions(
        workspace, "source", "product", "brand", "topic", "polarity"
    )
    assert not topics_are_behind(workspace)
    assert "선크림" in text_of(Browser(workspace).get("/market/topics"), "h1")


def test_which_shop_products_count_for_a_product(workspace, cli):
    add_product(workspace, "선크림", is_it=False, aliases=["썬스크린"], excluded_words=["강아지"])
    names = "물빛 선 크림", "풀잎 썬스크린", "달결 선세럼", "달결 토너 (+선크림 증정)", "멍멍 강아지 선크림"
    add_reviews(workspace, *((number, name, DEAR) for number, name in enumerate(names)))
    assert {line.name for line in listing_lines(workspace, "선크림") if line.basis} == set(names[:2])
    rows = cli("market", "listings", "선크림", "--add", names[2], "--remove", names[0], *JSONL).rows
    assert {row["name"]: row["basis"] for row in rows} == {names[1]: "name", names[2]: "person"}
    rename_product(workspace, "선크림", "자외선 차단제")
    assert {row["brand"] for row in cli("market", "topics", "자외선 차단제", *JSONL).rows} == {"풀잎", "달결"}


def test_a_shop_product_joins_the_product_that_its_reviewers_call_it(workspace):
    add_product(workspace, "선크림", is_it=False)
    said = {"물빛 선크림": "좋아요", "풀잎 유브이 실드": "순한 선크림이에요", "달결 토너": "촉촉해요"}
    add_reviews(
        workspace, *((f"{name}{n}", name, f"{text} {n}") for name, text in said.items() for n in range(4))
    )
    refresh_topics(workspace)
    assert {line.name: line.basis for line in listing_lines(workspace, "선크림")} == {
        "물빛 선크림": "name",
        "풀잎 유브이 실드": "called",
        "달결 토너": None,
    }
    assert load_market(workspace, "선크림").tally.brands == ["물빛", "풀잎"]


def test_the_name_given_at_import_holds_and_a_shop_products_name_leads_to_it(workspace, cli, tmp_path):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST))
    (path := tmp_path / "reviews.csv").write_text(f"리뷰,별점\n{DEAR},1\n")
    cli("import", "reviews", path, "--product", "우리 선크림")
    for name, count in (("우리 선크림", 1), ("선크림", 2), ("풀잎", 2)):
        assert cli("market", "topics", name, "--show", "topics", *JSONL).rows[0]["text_count"] == count


def test_a_marketer_adds_shop_products_and_names_her_brand_on_the_page(workspace):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST), (3, "달결 선세럼", FAST))
    refresh_topics(workspace)
    browser, was = Browser(workspace), ["물빛 선크림", "풀잎 선크림"]
    reply = browser.post(
        "/market/topics/listings", product="선크림", was=was, counted=[was[0], "달결 선세럼"]
    )
    assert parsed(reply).css("#topics-behind") and browser.host.runs("consumers_refresh")
    assert refresh_topics(workspace) == 0
    browser.post("/market/topics/ours", product="선크림", brand="달결")
    market = load_market(workspace, "선크림")
    assert (market.tally.brands, market.ours) == (["달결", "물빛"], ["달결"])
    assert [line.basis for line in listing_lines(workspace, "선크림")] == ["person", "name", None]


def test_a_review_under_two_listings_counts_once(workspace):
    add_product(workspace, "선크림", is_it=False)
    long = f"{DEAR} {FAST}"
    add_reviews(
        workspace, (1, "물빛 선크림", long), (2, "물빛 선크림 1+1", long), (3, "물빛 선크림", "좋아요")
    )
    add_reviews(workspace, (4, "물빛 선크림", "좋아요"))
    refresh_topics(workspace)
    assert len(load_market(workspace, "선크림").tally) == 3


def test_a_refresh_reads_only_what_is_new_and_follows_an_edit(workspace):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), observed_at=NOW)
    assert (refresh_topics(workspace), refresh_topics(workspace)) == (1, 0)
    add_reviews(
        workspace, (1, "물빛 선크림", FAST), (2, "물빛 선크림", FAST), observed_at=NOW + timedelta(days=1)
    )
    assert topics_are_behind(workspace) and refresh_topics(workspace) == 1
    assert mentions(workspace, "review_id", "topic") == [("1", "delivery"), ("2", "delivery")]


def test_undo_and_forget_take_the_quotes_at_once(workspace, cli, database, tmp_path):
    add_reviews(workspace, (1, "물빛 선크림", "향이 은은해서 정말 좋아요."), reviewer="ann")
    add_reviews(workspace, (2, "물빛 선크림", FAST), reviewer="bob")
    (path := tmp_path / "reviews.csv").write_text(f"상품명,리뷰,별점\n물빛 선크림,{DEAR},1\n")
    cli("import", "reviews", path)
    refresh_topics(workspace)
    assert mentions(workspace, "topic") == [("delivery",), ("price",), ("scent",)]
    cli("imports", "undo", 1)
    assert len(load_market(workspace, "물빛 선크림").tally) == 2
    forget(workspace, "ann")
    assert {row["topic"] for row in workspace.warehouse.rows(sa.select(topic_quotes))} == {"delivery"}
    assert len(workspace.warehouse.rows(sa.select(analysis_topics))) == 1


def add_posts(workspace, bodies):
    for number, body in enumerate(bodies):
        key = {"blog_id": f"writer{number}", "log_no": "223000000001", "observed_at": NOW}
        text = f"{PRODUCT}를 {number + 1}주 동안 썼다. {PRODUCT}는 세탁기에 넣는다. {body}"
        post = Post(**key, title=f"{PRODUCT} 후기", text=text, posted_at=NOW - timedelta(days=number))
        store_records(workspace.warehouse, [post, SearchHit(**key, product=PRODUCT)])


def test_an_unwatched_products_posts_are_sampled_until_someone_asks(workspace, cli, monkeypatch):
    monkeypatch.setattr(texts, "SAMPLED_CHARACTERS", 120)
    add_posts(workspace, [FAST] * 5)
    run_nightly(workspace, crawl=False)
    assert mentions(workspace, "source", "blog_id") == [("post", "writer0"), ("post", "writer1")]
    assert "3 more posts" in text_of(Browser(workspace).get("/market/topics", product=PRODUCT), "#unread")
    assert cli("market", "topics", PRODUCT, "--show", "topics", *JSONL).rows[0]["text_count"] == 5
    forget(workspace, "writer0")
    assert len(mentions(workspace, "blog_id")) == 4


def test_negative_posts_on_our_brand(workspace):
    ill = f"{DEAR} 향이 너무 독해서 별로예요."
    add_posts(workspace, [ill, FAST, ill, *[FAST] * 5, ill])
    run_nightly(workspace, crawl=False)
    for number in (0, 1, 8):
        correct_post_brand(workspace, f"writer{number}", "223000000001", OURS)
    mark_ours(workspace, PRODUCT, OURS, True)
    assert topics_are_behind(workspace) and refresh_topics(workspace) == 0
    assert [post.blog_id for post in negative_posts(workspace, PRODUCT, *WEEK)] == ["writer0"]


def test_the_demos_planted_faults_are_found(reviewed, cli):
    rows = cli("market", "topics", PRODUCT, "--show", "standouts", "--polarity", "negative", *JSONL).rows
    found = {(row["brand"], row["topic"]) for row in rows if not row["favours_brand"]}
    assert {(OURS, "price"), ("맑은결", "irritation"), ("하루한알", "scent")} <= found
    first = rising_complaints(reviewed, PRODUCT, *WEEK)[0]
    assert (first.scope.brand, first.topic) == (OURS, "packaging") and first.quote
    assert rising_complaints(reviewed, PRODUCT, *(day - timedelta(weeks=2) for day in WEEK)) == []


def test_every_figure_opens_as_many_texts_as_it_counts(reviewed):
    mark_ours(reviewed, PRODUCT, OURS, True)
    browser = Browser(reviewed)
    for page in (browser.get("/market/topics"), browser.get("/market/topics/topic", topic="irritation")):
        links = parsed(page).css("a.counted")
        assert len(links) > 20
        for link in links[::3]:
            hits, total = re.search(r"\((.*)/(.*)\)", link.text()).groups()
            assert text_of(browser.http.get(link.attributes["href"]), "#count") == f"{hits} of {total} texts"


def test_trials_stand_apart_from_bought_reviews(reviewed, cli):
    def price(*options):
        asked = "--show", "topics", "--topic", "price", "--polarity", "negative"
        return cli("market", "topics", PRODUCT, *asked, *options, *JSONL).rows[0]

    bought, trial = price(), price("--writers", "trial")
    assert trial["count"] == 0 < bought["count"]
    assert bought["text_count"] + trial["text_count"] == len(load_market(reviewed, PRODUCT).tally)


def test_the_workbook_holds_the_pages_figures(reviewed, cli):
    mark_ours(reviewed, PRODUCT, OURS, True)
    book = load_workbook(io.BytesIO(Browser(reviewed, language="ko").get("/market/topics.xlsx").content))
    assert len(book.sheetnames) == 6
    first = cli("market", "topics", PRODUCT, *JSONL).rows[0]
    assert next(book["브랜드별"].iter_rows(2, values_only=True))[4:7] == (
        first["count"],
        first["text_count"],
        first["rate"],
    )


def test_a_strength_goes_into_the_guide_at_a_click(reviewed):
    create_campaign(reviewed, "봄", product=PRODUCT, budget=100_000, places=2, brand=OURS)
    browser = Browser(reviewed)

    def offered():
        return [
            button.attributes["value"]
            for button in parsed(browser.get("/campaign/guide", name="봄")).css("#offered button")
        ]

    first, *rest = offered()
    assert first.startswith("향:") and not any(point.startswith(("가격", "배송")) for point in rest)
    browser.post("/campaign/guide/edit", name="봄", selling_points="국산이에요", offered_point=first)
    assert get_campaign(reviewed, "봄").brief.guide.selling_points == ["국산이에요", first]
    assert offered() == rest


def test_refusals_name_the_cause(workspace, cli):
    add_product(workspace, "우산", is_it=False)
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST))
    for arguments, cause in [
        (("선크링",), "Did you mean 선크림"),
        (("우산",), "No Korean review or post"),
        (("선크림", "--brand", "달결"), "is about 달결"),
        (("선크림", "--topic", "prize"), "Did you mean price"),
        (("선크림", "--show", "rivals"), "--brand"),
    ]:
        ran = cli("market", "topics", *arguments)
        assert ran.code == 1 and cause in ran.err


def test_the_table_is_worded_and_other_formats_keep_codes(workspace, cli, monkeypatch):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "풀잎 선크림", FAST), rating=3)
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    for show in ("brands", "topics", "quotes"):
        asked = "market", "topics", "선크림", "--show", show, "--topic", "price", "--polarity", "negative"
        table = cli(*asked).out
        assert "불만" in table and "price" not in table and "negative" not in table
        assert ",price,negative," in cli(*asked, "--format", "csv").out


def test_the_page_says_why_it_counts_fewer_reviews_than_were_imported(workspace):
    add_reviews(workspace, (1, "물빛 선크림", DEAR), (2, "물빛 선크림", "Too dear"), (3, "풀잎 선크림", FAST))
    refresh_topics(workspace)
    sources = text_of(Browser(workspace).get("/market/topics"), "#sources")
    assert "reviews 2 " in sources and "no Korean text" in sources
