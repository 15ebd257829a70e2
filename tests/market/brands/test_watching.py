import io
from datetime import date

import openpyxl
import pytest
import sqlalchemy as sa

from ipsomun.analysis.brand_names import read_brand_names
from ipsomun.analysis.post_profiles import unread_text_keys
from ipsomun.analysis.user_dictionary import dictionary_with_brands
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.demo.site.world import World
from ipsomun.demo.waves import plant_waves
from ipsomun.market.brands.ours import our_brands
from ipsomun.market.brands.posts import posts_on_brand, read_market
from ipsomun.market.brands.voice import voices
from ipsomun.market.brands.waves import waves_in
from ipsomun.warehouse.tables.campaigns import campaign_vettings
from ipsomun.warehouse.tables.market import brands as tables
from research.brands.evaluation import practice_waves
from scoring.text.morphemes import tokenise
from tests.market.brands.conftest import PRODUCT, post, write_posts
from tests.web.hosting import Browser, parsed, text_of

COUNTS = {"누벨리온": 6, "포그리아": 10, "미스텔로": 10, "촉초기랩": 5}


def counts(cli):
    return {
        row["brand"]: row["post_count"] for row in cli("market", "brands", PRODUCT, "--format", "jsonl").rows
    }


def test_share_of_voice_waves_and_agencies(database, market, cli):
    rows = cli("market", "brands", PRODUCT, "--format", "jsonl").rows
    assert [(row["brand"], row["paid_count"], row["organic_count"]) for row in rows] == [
        ("누벨리온", 6, 0),
        ("포그리아", 5, 5),
        ("미스텔로", 0, 10),
        ("촉초기랩", 0, 5),
    ]
    assert (rows[0]["share"], rows[0]["paid_share"]) == (round(6 / 31, 4), round(6 / 11, 4))
    months = cli("market", "brands", PRODUCT, "--by-month", "--since", "2024-04-01", "--format", "jsonl").rows
    assert {row["month"]: row["post_count"] for row in months if row["brand"] == "누벨리온"} == {"2024-04": 6}
    assert min(row["month"] for row in months) == "2024-04"
    waves = cli("market", "waves", PRODUCT, "--format", "jsonl").rows
    assert [
        (row["brand"], row["start"], row["blogger_count"], row["disclosure"], row["agencies"])
        for row in waves
    ] == [
        ("촉초기랩", "2024-07-19", 5, "looks_undisclosed", []),
        ("누벨리온", "2024-04-10", 6, "disclosed", ["revu.net"]),
    ]
    assert "no proof" in waves[0]["note"] and "pictures of 5 posts" in waves[0]["note"]
    assert [
        wave.brand for wave in waves_in(read_market(market, PRODUCT), date(2024, 4, 15), date(2024, 7, 1))
    ] == ["누벨리온"]
    assert len(posts_on_brand(market, "누벨 리온", since=date(2024, 4, 14))) == 2
    assert len(market.warehouse.rows(sa.select(tables.post_agencies))) == 6


def test_a_person_merges_renames_rejects_and_takes_each_back(database, market, cli):
    for words in (
        ("merge", "미스텔로", "포그리아"),
        ("rename", "포그리아", "FOGRIA"),
        ("reject", "촉초기랩"),
    ):
        assert cli("market", "brand", *words).code == 0
    assert counts(cli) == {"누벨리온": 6, "FOGRIA": 20}
    assert cli("run", "--no-crawl").code == 0 and counts(cli) == {"누벨리온": 6, "FOGRIA": 20}
    assert [row["brand"] for row in cli("market", "brand", "changes", "--format", "jsonl").rows] == [
        None,
        "FOGRIA",
        "포그리아",
    ]
    assert "Take that back" in cli("market", "brand", "ours", PRODUCT, "촉초기랩").err
    cli("market", "brand", "undo", "포그리아")
    assert counts(cli) == {"누벨리온": 6, "포그리아": 20}
    for name in ("미스텔로", "촉초기랩"):
        cli("market", "brand", "undo", name)
    assert counts(cli) == COUNTS
    for words in (
        ("undo", "미스텔로"),
        ("merge", "미스텔로", "없는것"),
        ("rename", "미스텔로", "?!"),
        ("rename", "미스텔로", "미스텔로"),
    ):
        assert cli("market", "brand", *words).code == 1
    address = "https://blog.naver.com/writer20/223000000020"
    cli("market", "brand", "post", address, "미스텔로")
    assert counts(cli) == COUNTS | {"누벨리온": 5, "미스텔로": 11}
    cli("market", "brand", "post", address, "--undo")
    assert counts(cli) == COUNTS


def test_our_brand_follows_a_renaming_of_it_and_of_the_product(market, cli):
    assert {wave.is_ours for wave in waves_in(read_market(market, PRODUCT))} == {None}
    cli("market", "brand", "ours", PRODUCT, "누벨리온")
    assert [wave.is_ours for wave in waves_in(read_market(market, PRODUCT))] == [False, True]
    cli("market", "brand", "rename", "누벨리온", "누벨")
    cli("product", "rename", PRODUCT, "미니 가습기")
    assert our_brands(market, "미니 가습기") == ["누벨"]
    assert cli("market", "brand", "ours", "미니 가습기", "누벨", "--undo").code == 0
    assert our_brands(market, "미니 가습기") == []


def test_only_new_posts_are_read_and_undo_and_forget_leave_no_trace(market, cli, tmp_path):
    def traces(word):
        stored = (table for table in vars(tables).values() if isinstance(table, sa.Table))
        return any(word in str(market.warehouse.rows(sa.select(table))) for table in stored)

    rows = [post(50 + n, "라운델로", 300 + 20 * n) for n in range(2)]
    cli("import", "posts", write_posts(tmp_path / "more.csv", rows))
    assert (read_brand_names(market), read_brand_names(market)) == (2, 0)
    cli("run", "--no-crawl")
    assert counts(cli)["라운델로"] == 2 and unread_text_keys(market) == []
    assert (
        len(tokenise(["라운델로"]).ids) > 1 == len(tokenise(["라운델로"], dictionary_with_brands(market)).ids)
    )
    assert cli("imports", "undo", "2").code == 0 and not traces("라운델로")
    assert traces("writer20") and cli("forget", "writer20", "--yes").code == 0 and not traces("writer20")


def test_search_and_vetting_know_a_brand_by_its_other_names(market, cli, tmp_path):
    cli("market", "brand", "rename", "누벨리온", "NUVELION")
    assert len(cli("search", PRODUCT, "--posts", "--brand", "nuvelion", "--format", "jsonl").rows) == 6
    create_campaign(
        market, "봄", product=PRODUCT, budget=100_000, places=1, brand="미스텔로", competitors=["nuvelion"]
    )
    (sheet := tmp_path / "sheet.csv").write_text(
        "블로그 주소\nhttps://blog.naver.com/writer20\n", encoding="utf-8"
    )
    load_applicants(market, "봄", sheet)
    vet_applicants(market, "봄", crawl=False)
    vetting = market.warehouse.scalar(sa.select(campaign_vettings.c.vetting))
    assert vetting["rivals"] == {"nuvelion": ["2024-04-10", "223000000020"]}
    assert [flag["brands"] for flag in vetting["flags"] if flag["code"] == "sponsors"] == [["NUVELION"]]
    assert our_brands(market, PRODUCT) == ["미스텔로"]
    assert "campaign" in cli("market", "brand", "ours", PRODUCT, "미스텔로", "--undo").err


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_count_opens_that_many_posts(market, language):
    browser = Browser(market, "admin", language)
    links = parsed(browser.get("/market/brands", product=PRODUCT)).css(".figure a, .stats a")
    counted = {link.attributes["href"]: int(link.text()) for link in links if link.text().isdigit()}
    assert len(counted) > 12
    for address, count in counted.items():
        assert len(parsed(browser.http.get(address)).css("#posts tbody tr")) == count, address
    sheet = openpyxl.load_workbook(
        io.BytesIO(browser.get("/market/waves.xlsx", product=PRODUCT).content)
    ).active
    assert [row[0].value for row in sheet.iter_rows(min_row=2)] == ["촉초기랩", "누벨리온"]
    assert parsed(browser.get("/blogger", id="writer20")).css_first("#sponsors tbody th").text() == "누벨리온"


def test_the_pages_change_what_the_commands_do(market, cli):
    browser = Browser(market)
    browser.post("/market/brands/rule", product=PRODUCT, name="미스텔로", action="become", into="<blink>안개")
    browser.post("/market/brands/ours", product=PRODUCT, name="포그리아")
    browser.post("/market/brands/post", product=PRODUCT, id="writer20", log_no="223000000020")
    assert counts(cli) == {"누벨리온": 5, "포그리아": 10, "<blink>안개": 10, "촉초기랩": 5}
    page = parsed(browser.get("/market/brands", product=PRODUCT, search="미스텔로"))
    assert [row.text() for row in page.css("#brands tbody th")] == ["<blink>안개"] and not page.css("blink")
    assert our_brands(market, PRODUCT) == ["포그리아"]
    browser.post("/market/brands/rule", product=PRODUCT, name="미스텔로", action="undo")
    assert counts(cli)["미스텔로"] == 10


def test_a_likely_slip_is_asked_about_before_it_is_saved(market, cli):
    browser, ours = Browser(market, language="ko"), "/market/brands/ours"
    assert "포그리아" in text_of(browser.post(ours, product=PRODUCT, name="포그리야", status=409))
    assert "하나씩" in text_of(browser.post(ours, product=PRODUCT, name="포그리아, 미스텔로", status=409))
    assert "--yes" in cli("market", "brand", "rename", "누벨리온", "미스텔루").err
    assert "--yes" in cli("market", "brand", "post", "blog.naver.com/writer20/223000000020", "미스텔루").err
    assert our_brands(market, PRODUCT) == [] and counts(cli) == COUNTS

    browser.post(ours, product=PRODUCT, name="포그리아")
    assert "our brand" in cli("market", "brand", "reject", "포그리아").err
    merger = {"product": PRODUCT, "name": "포그리아", "action": "become", "into": "미스텔로"}
    form = parsed(browser.post("/market/brands/rule", status=409, **merger)).css("main form [name]")
    assert counts(cli) == COUNTS
    repeated = {field.attributes["name"]: field.attributes["value"] for field in form}
    assert "합쳤습니다" in text_of(browser.post("/market/brands/rule", **repeated), "body")
    assert our_brands(market, PRODUCT) == ["미스텔로"]


def test_a_download_has_plain_cells_and_a_link_to_each_post(market):
    reply = Browser(market, language="ko").get("/market/waves.xlsx", product=PRODUCT)
    waves, posts = openpyxl.load_workbook(io.BytesIO(reply.content))
    agencies = next(column for column in waves.iter_cols(values_only=True) if column[0] == "체험단 대행사")
    assert agencies[1:] == (None, "revu.net")
    links = [row[-1].hyperlink.target for row in posts.iter_rows(min_row=2)]
    assert len(links) == 11 and "https://blog.naver.com/writer20/223000000020" in links


def test_the_practice_sites_waves_are_found():
    world = World(1, 60, 0, None)
    planted = plant_waves(world)
    assert practice_waves(world, planted) == (len(planted), 0)


def test_a_blogger_drawn_by_lot_weighs_on_shares_and_not_on_counts(market):
    sampled = read_market(market, PRODUCT)._replace(weights={"writer20": 10})
    first = voices(sampled, sampled.posts)[0]
    assert (len(first.posts), first.share, first.paid_share) == (6, 15 / 40, 15 / 20)
