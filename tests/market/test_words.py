from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from crawlers.records.blog import Post, SearchHit
from crawlers.records.shop import Review
from ipsomun.market import word_groups as groups
from ipsomun.market.word_report import word_report
from ipsomun.warehouse.records import store_records
from scoring.market.word_counts import compare_words


def store_posts(workspace, product, *texts):
    keys = [{"blog_id": "a", "log_no": str(number)} for number in range(len(texts))]
    posts = [Post(text=text, **key) for key, text in zip(keys, texts, strict=True)]
    store_records(workspace.warehouse, [*posts, *(SearchHit(product=product, **key) for key in keys)])


def store_reviews(workspace, product, *reviews):
    store_records(
        workspace.warehouse,
        [
            Review(
                shop="s",
                review_id=str(number),
                product=product,
                text=text,
                rating=stars,
                is_sponsored=is_trial,
            )
            for number, (text, stars, is_trial) in enumerate(reviews)
        ],
    )


def leading_words(page, section):
    """The words in the section's first pair of charts, which are those used more than on the other side."""
    tables = LexborHTMLParser(page).css(f"#{section} table")[:2]
    return [{cell.text() for cell in table.css("th")} for table in tables]


def test_frequency_differences_match_a_case_worked_out_on_paper():
    first, second = compare_words(["우산 우산 우산 가방"], ["우산 가방 가방 신발"])
    assert [(bar.word, bar.value) for bar in first.excess] == [("우산", 500)]
    assert [(bar.word, bar.value) for bar in second.excess] == [("가방", 250), ("신발", 250)]
    assert first.tfidf[0] == ("우산", pytest.approx(3 / 10**0.5), True)
    assert [bar.word for bar in second.unshared] == ["신발"]


def test_all_three_comparisons_are_made(workspace):
    store_posts(
        workspace, "우산", "디자인이 예쁜 우산. 제품을 제공받아 작성함\f사탕\n\f", "다이소에서 우산을 샀다."
    )
    store_reviews(workspace, "튼튼 우산", ("불량이에요", 1, False), ("선물로 좋아요", 5, True))
    page = word_report(workspace, "우산", "en").html
    sponsored, direct = leading_words(page, "posts")
    assert "디자인" in sponsored - direct
    assert "다이소" in direct - sponsored
    assert not sponsored & {"제공", "사탕"}
    assert leading_words(page, "stars") == [{"불량"}, {"선물", "좋다"}]
    assert leading_words(page, "trials") == [{"선물", "좋다"}, {"불량"}]
    assert all(img.attributes["src"].startswith("data:") for img in LexborHTMLParser(page).css("img"))


def test_the_report_says_what_is_missing_and_keeps_names_as_text(workspace):
    name = "<script>alert(1)</script>"
    store_reviews(workspace, name, ("😀", 5, None))
    page = LexborHTMLParser(word_report(workspace, name, "ko").html)
    assert (page.css("script"), page.css_first("h1").text()) == ([], f"{name} 단어 분석")
    notices = [notice.text() for notice in page.css(".notice")]
    assert ["협찬 글" in notices[0], "별 1개" in notices[1], "체험단 리뷰" in notices[2]] == [True] * 3


def test_a_large_group_is_sampled(workspace, monkeypatch):
    monkeypatch.setattr(groups, "MOST_REVIEWS", 2)
    store_reviews(workspace, "크림", *[("촉촉해요", 5, False)] * 5)
    assert "2 read of 5" in word_report(workspace, "크림", "en").html


def test_the_command_writes_a_report_that_keeps_the_users_words(cli, workspace, monkeypatch):
    store_reviews(workspace, "수분/크림", ("쫀쫀촉촉템 최고", 5, False), ("불량", 1, False))
    monkeypatch.setenv("IPSOMUN_ANALYSIS__USER_WORDS", '["쫀쫀촉촉템"]')
    path = Path(cli("words", "수분/크림").out.strip())
    assert path.parent == workspace.home / "reports"
    assert "쫀쫀촉촉템" in leading_words(path.read_text(encoding="utf-8"), "stars")[1]


def test_an_unknown_product_gets_the_near_one(cli, workspace):
    store_reviews(workspace, "수분 크림", ("좋아요", 5, False))
    ran = cli("words", "수분 크럼")
    assert (ran.code, "Did you mean 수분 크림?" in ran.err) == (1, True)


def test_a_short_name_is_not_found_across_two_words(cli, workspace):
    store_reviews(workspace, "연애 경험 노트", ("좋아요", 5, False))
    assert cli("words", "애경").code == 1


def test_texts_without_a_word_give_empty_sides():
    assert [side.tfidf for side in compare_words([" "], ["!"])] == [[], []]
    assert [side.tfidf for side in compare_words([" "], [])] == [[], []]


def test_the_language_is_the_settings_unless_one_is_given(cli, workspace, monkeypatch):
    store_reviews(workspace, "크림", ("촉촉해요", 5, False))
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    for option, title, gap in (
        ((), "크림 단어 분석", "없는 자료"),
        (("--language", "en"), "Words about", "Missing"),
    ):
        ran = cli("words", "크림", *option)
        assert title in Path(ran.out.strip()).read_text(encoding="utf-8")
        assert gap in ran.err


def test_a_word_that_mecab_cuts_is_shown_whole():
    texts = [f"에스쁘아 쿠션은 커버력{rest}" for rest in ("이 좋아요", "도 좋네요", "은 보통이에요")]
    words = compare_words(texts, ["배송이 빨라요"])[0].frequencies
    assert (words["커버력"], words["에스쁘아"], words["쿠션"]) == (3, 3, 3)
    assert not {"버력", "쁘아", "에스"} & set(words)
