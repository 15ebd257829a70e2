from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawlers.records.blog import Blogger
from ipsomun.analysis.corrections import rule_on_blogger
from ipsomun.errors import UserError
from ipsomun.subjects.finding import SearchFilters
from ipsomun.subjects.found_lines import found_lines
from ipsomun.subjects.search import search
from ipsomun.warehouse.records import store_records
from scoring.subjects.typed_words import typed_words
from scoring.subjects.vectors import word_vectors
from scoring.text.morphemes import tokenise
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id
from tests.ranking.world import codes, publish
from tests.refusals import refusal
from tests.subjects.village import TODAY, found, post


def test_finds_by_words_and_by_words_that_no_post_uses(indexed, database):
    assert set(found(indexed, "간식 챙겨 주는 견주")[:2]) == {"bori", "choco"}
    assert set(found(indexed, "애견")[:2]) == {"bori", "choco"}
    assert found(indexed, "키캡")[0] == "clack"
    assert found(indexed, "타이베이")[0] == "island"
    assert found(indexed, "필라테스 다니는 사람")[0] == "core"


def test_a_word_that_the_vectors_lack_is_learned_from_the_workspaces_posts(indexed):
    assert term_id("강아지") not in search(indexed, "멍푸드", top=2).description.terms
    text = "멍푸드 한 봉지를 샀어요. 강아지 간식은 역시 멍푸드. 강아지가 멍푸드 간식을 좋아해요."
    publish(indexed, [post(name, 1, "멍푸드", text) for name in ("one", "two")])
    results = search(indexed, "멍푸드", top=2)
    assert [hit.blog_id for hit in results.hits] == ["one", "two"]
    assert term_id("강아지") in results.description.terms


@pytest.mark.parametrize(
    ("typed", "meant", "not_meant"),
    [
        ("자전거 타고 여행", "타다", "타고"),
        ("셀프 세차 하는 사람", "세차", "세차다"),
        ("선크림을 바른", "선크림", "서다"),
        ("순한 세제로 빨래하는 사람", "세제", "세제로"),
        ("반려견과 산책하는 사람", "반려견", "반려견과"),
        ("구두를 신어 보고 고른 사람", "신다", "보고"),
        ("피부과 다니는 사람", "피부과", "피부"),
        ("사고 수리", "사고", "살다"),
        ("고양이 장난감", "고양이", "고양"),
        ("마이크로 비트", "마이크로", "마이크"),
        ("발난로 추천", "발난로", "발난"),
    ],
)
def test_typed_words_are_read_as_meant(typed, meant, not_meant):
    words = dict(typed_words(tokenise([typed]).morphemes(0), word_vectors()))
    assert meant in words
    assert not_meant not in words


def test_a_hit_shows_its_post_and_marks_the_passage(indexed):
    filler = "날씨가 맑아서 창문을 열고 청소를 했다. " * 20
    publish(indexed, [post("late", 7, "주말", f"{filler}오후에는 우쿨렐레 줄을 갈고 우쿨렐레를 연습했다.")])
    line = found_lines(indexed, search(indexed, "우쿨렐레", top=1))[0]
    assert (line["rank"], line["blog_id"], line["log_no"], line["title"]) == (1, "late", "7", "주말")
    assert line["snippet"].text.startswith("…")
    assert [text for text, is_match in line["snippet"].pieces() if is_match] == ["우쿨렐레"] * 2


def test_filters(indexed, database):
    def dog_people(**limits):
        return set(found(indexed, "강아지 간식", filters=SearchFilters(**limits))) & {"bori", "choco"}

    assert dog_people() == {"bori", "choco"}
    assert dog_people(since=date(2024, 5, 22)) == {"bori"}
    assert dog_people(since=date(2024, 5, 23)) == set()
    assert dog_people(is_paid=True) == dog_people(min_visitors=251) == {"choco"}
    assert dog_people(is_paid=False) == dog_people(max_visitors=250) == {"bori"}
    assert dog_people(brand="멍뭉상회") == dog_people(brand="멍뭉 상회") == {"bori"}
    assert dog_people(brand="없는상표") == set()
    assert found(indexed, "마라톤", filters=SearchFilters(min_visitors=1)) == ["pace"]


def test_the_banned_and_closed_blogs_are_left_out(indexed):
    rule_on_blogger(indexed, "bori", False, "연락 두절")
    store_records(indexed.warehouse, [Blogger(blog_id="choco", state="gone", observed_at=TODAY)])
    assert not {"bori", "choco"} & {*found(indexed, "강아지 간식"), *found(indexed, "보리 누나")}


def test_finds_a_nickname_an_id_and_an_address(indexed, database):
    for typed in ("보리누나", "보리 누나", "bori", "BORI", "https://m.blog.naver.com/bori/1"):
        assert found(indexed, typed)[0] == "bori"
    assert "dawn" in found(indexed, "새벽공")
    assert found(indexed, "%%") == found(indexed, "__") == []


def test_lookalikes_differ_in_score_and_leave_the_examples_out(indexed):
    publish(indexed, [post("walk", 1, "주말", "강아지와 공원을 걷고 저녁에는 치킨을 시켜 영화를 봤다.")])
    hits = search(indexed, like=["보리 누나"], top=5).hits
    assert [hit.blog_id for hit in hits[:2]] == ["choco", "walk"]
    assert 0.99 > hits[0].score > hits[1].score
    assert {"choco", "pace"} == set(found(indexed, like=["bori", "dawn"], top=2))


def test_says_when_hits_are_loose_or_posts_wait(indexed):
    assert not search(indexed, "돼지국밥", top=5).notes
    store_records(indexed.warehouse, [post("new", 1, "굴삭기", "굴삭기를 빌렸다.")])
    assert codes(search(indexed, "굴삭기", top=5).notes) == ["subjects.nothing_found", "subjects.waiting"]
    assert codes(search(indexed, "새우젓 담그는 공장 견학", top=5).notes)[0] == "subjects.loose"


def test_refusals(workspace):
    with refusal("No post can be searched yet"):
        found(workspace, "강아지")
    store_records(workspace.warehouse, [Blogger(blog_id="silent", observed_at=TODAY)])
    publish(workspace, [post("one", 1, "산책", "강아지와 산책했다.")])
    for pattern, asked in {
        "Type what to search for": {"query": " \u200b"},
        "not by both": {"query": "산책", "like": ["one"]},
        "at most 500 characters": {"query": "가" * 501},
        "at most 20 bloggers": {"like": ["one"] * 21},
        "from 1 to 5,000": {"query": "산책", "top": 5001},
        "nothing to compare": {"like": ["silent"]},
    }.items():
        with refusal(pattern):
            found(workspace, **asked)
    with pytest.raises(UserError):
        SearchFilters(min_visitors=10, max_visitors=5)


def test_any_text_can_be_searched_for(indexed):
    @given(st.text(max_size=30).filter(squeezed))
    def check(text):
        results = search(indexed, text, top=3, filters=SearchFilters(brand=text[:2] or None))
        assert all(0 <= line["score"] <= 1 for line in found_lines(indexed, results))

    check()


def test_the_command(indexed, cli):
    rows = cli(
        "search", "강아지", "간식", "--posts", "--unpaid", "--since", "2024/5/1", "--format", "jsonl"
    ).rows
    assert [(row["rank"], row["blog_id"], row["log_no"]) for row in rows[:2]] == [
        (1, "bori", "1"),
        (2, "bori", "2"),
    ]
    assert "강아지 간식" in rows[0]["snippet"]
    alike = cli("search", "--like", "bori", "dawn", "--top", 2, "--format", "jsonl").rows
    assert {row["blog_id"] for row in alike} == {"choco", "pace"}
    nothing = cli("search", "굴삭기", "--format", "csv")
    assert nothing.out.lstrip("\ufeff").startswith("rank,blog_id,score,log_no,title,snippet")
    assert "Nothing matches" in nothing.err


def test_a_few_texts_are_tokenised_as_many_are(monkeypatch):
    texts = ["", "강아지와 산책했다.\n강아지 간식!", " ", "산책"]
    few = tokenise(texts)
    monkeypatch.setattr("scoring.text.morphemes.FEW_CHARACTERS", 0)
    many = tokenise(texts)
    assert few.vocabulary == many.vocabulary
    assert (few.ids.tolist(), few.text_starts.tolist()) == (many.ids.tolist(), many.text_starts.tolist())
