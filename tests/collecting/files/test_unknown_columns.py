"""Headers that no list has, values that cannot be read, and cells that hold more than a text."""

import json
from datetime import datetime, timedelta

import pytest

from crawlers.korean_time import SEOUL
from crawlers.naver_blog.addresses import parse_address
from crawlers.values import parse_moment
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.collecting.undo import undo_import
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments
from ipsomun.warehouse.tables.blog_views import posts
from ipsomun.warehouse.tables.shop import reviews
from tests.collecting.files.saving import delimited
from tests.refusals import english

URL = "https://blog.naver.com/madeup/223000000001"
TITLE = "장마철에 산 우산"
TEXT = "비 오는 날 처음 써 봤어요. 살이 튼튼하고 가벼워서 가방에 늘 넣고 다닙니다."
OTHER_TEXT = "바람이 세게 부는 날에는 한 번 뒤집혔어요. 그래도 금방 제자리로 돌아옵니다."


def notes(report):
    return " ".join(map(english, report.notes))


@pytest.mark.parametrize(
    "header",
    [
        "permalink,headlines,bodyPlain,heart_total,n_replies,crawledOn",
        "page.href,page.subject,page.content.raw,stats.likes,stats.comments,meta.fetched",
        "바로가기,제목(원본),쓴 내용,받은 하트,달린 덧글,크롤링한 때",
    ],
)
def test_a_headers_words_count_where_the_cells_bear_them_out(load, stored, header):
    report = load("posts", delimited([header.split(","), [URL, TITLE, TEXT, 7, 2, "2024-03-05"]]))
    found = stored(posts, "title text like_count comment_count observed_at")
    assert found == [(TITLE, TEXT, 7, 2, datetime(2024, 3, 5, tzinfo=SEOUL))]
    assert "Told by what they hold" in notes(report)


@pytest.mark.parametrize("header", [[["가", "나", "다"]], [["우산 조사"], ["c1", "c2", "c3"]], []])
def test_addresses_and_the_only_long_text_need_no_header(load, stored, header):
    report = load("posts", delimited([*header, [3, URL, TEXT], [4, f"{URL}2", OTHER_TEXT]]))
    assert report.added == 2
    assert stored(posts, "text like_count") == [(OTHER_TEXT, None), (TEXT, None)]


def test_the_column_of_posts_outranks_one_that_is_only_called_an_address(load):
    assert load("posts", f"블로그 주소,어디\nblog.naver.com/madeup,{URL}\n").added == 1
    assert load("posts", f"주소,링크\n서울시 어느구 1,{URL}2\n").added == 1


@pytest.mark.parametrize(
    ("kind", "table", "question"),
    [
        ("posts", [["url", "가", "나"], [URL, TEXT, OTHER_TEXT]], "'text=가' or --column 'text=나'"),
        ("posts", [["가", "나"], [URL, f"{URL}2"]], "'url=가' or --column 'url=나'"),
        ("reviews", [["별점", "판매자 답변"], [5, TEXT]], "holds sentences"),
    ],
)
def test_what_is_not_plain_is_asked(load, kind, table, question):
    report = load(kind, delimited(table))
    assert report.read == 0 and question in english(report.error)


def test_a_summary_an_average_and_another_date_are_left_alone(load, stored):
    header = ["url", "summary", "avg_likes", "title_length", "updated_date", "liked_by"]
    report = load("posts", delimited([header, [URL, TEXT, 12, 9, "2024-03-05", "김, 이"]]))
    assert stored(posts, "text like_count title posted_at") == [(None,) * 4]
    assert f"Columns not read: {', '.join(header[1:])}" in notes(report)


def test_a_reviews_text_and_stars_are_told_by_their_cells(load, stored):
    load("reviews", delimited([["가", "나", "수량"], ["★★★★☆", TEXT, 2]]))
    assert stored(reviews, "rating text") == [(4, TEXT)]


def test_a_banner_among_a_files_image_addresses_marks_the_post(workspace, load, stored):
    images = "https://postfiles.pstatic.net/1.jpg, https://www.revu.net/campaign/img.php?p=1"
    load("posts", delimited([["url", "content", "image_urls"], [URL, TEXT, images]]))
    detect_ads(workspace)
    assert stored(posts, "image_count sponsorship") == [(2, "sponsored")]


def test_a_choice_of_columns_is_remembered_until_its_import_is_taken_back(workspace, load, stored):
    first = load("posts", f"url,가\n{URL},3\n", columns={"like_count": "가"})
    assert "chosen for an earlier file" in notes(load("posts", f"URL,가\n{URL}2,4\n"))
    load("posts", f"url,가,나\n{URL}3,5,6\n")
    undo_import(workspace, first.import_id)
    load("posts", f"url,가\n{URL}4,7\n")
    assert [likes for _, likes in stored(posts, "log_no like_count")] == [4, None, None]


def test_a_bad_optional_value_costs_itself_and_is_named(load, stored):
    rows = [f"{URL}{number},{TITLE},언젠가,{likes}" for number, likes in enumerate((3, "많이", -1, 20240305))]
    report = load("posts", "\n".join(["url,제목,작성일,공감", *rows]))
    assert (report.added, report.rejected) == (4, 0)
    assert [likes for _, likes in stored(posts, "log_no like_count")] == [3, None, None, None]
    assert "공감: values left unknown: 3 (row 3, 4, 5)" in notes(report)


def test_a_row_with_nothing_else_is_rejected_for_its_bad_value(load):
    assert "not a rating" in english(load("reviews", "별점,작성일\n최고,2024-03-05\n").rejections[0].reason)


def test_a_typed_future_date_does_not_outrank_later_files(load, stored):
    report = load("posts", f"url,공감,작성일,수집일,일 방문자\n{URL},3000,2072-03-05,2072-03-06,1e12\n")
    assert "lies in the future" in notes(report)
    assert stored(posts, "posted_at observed_at") == [(None, None)]
    assert stored(fact_bloggers, "mean_daily_visitors") == [(None,)]
    load("posts", f"url,공감,수집일\n{URL},30,2024-03-05\n")
    assert stored(posts, "like_count") == [(30,)]


def test_clicks_cannot_have_happened_in_the_future(load):
    report = load("outcomes", f"url,날짜,클릭 수\n{URL},2072-03-05,3\n{URL},2024-03-05,4\n")
    assert report.added == 1 and "lies in the future" in english(report.rejections[0].reason)


def test_today_is_no_future_and_tomorrow_is(load, stored):
    now = datetime.now(SEOUL)
    rows = [("오늘", now.date()), (now.date(), ""), (now.date() + timedelta(days=2), "")]
    load(
        "posts",
        delimited([["url", "작성일", "수집일"], *([f"{URL}{n}", *row] for n, row in enumerate(rows))]),
    )
    first, second, third = (moment for _, moment in stored(posts, "log_no posted_at"))
    assert first <= now + timedelta(minutes=10) and (second.date(), third) == (now.date(), None)


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        ("211217", None, "2021-12-17 00:00"),
        ("210104 18:30", "ymd", "2021-01-04 18:30"),
        ("171221", "dmy", "2021-12-17 00:00"),
    ],
)
def test_six_digits_are_a_date(text, order, expected):
    assert f"{parse_moment(text, order=order):%Y-%m-%d %H:%M}" == expected


def test_search_markup_is_stripped_under_any_header(load, stored):
    load(
        "posts",
        delimited([["url", "제목", "본문"], [URL, "<b>우산</b> &amp; <장화>", "새 <b>우산</b>&quot;"]]),
    )
    assert stored(posts, "title text") == [("우산 & <장화>", '새 우산"')]
    load("reviews", "상품명,리뷰\n<b>우산</b> 3단,a < b 그리고 <b>튼튼</b>\n")
    assert stored(reviews, "product text") == [("우산 3단", "a < b 그리고 튼튼")]


def test_a_list_in_a_text_cell_is_never_stored_as_a_text(load, stored):
    shop = {"name": "가게", "rating": "4.5", "reviews": ["진해요", "적어요"]}
    assert "list of 2 reviews" in english(load("reviews", json.dumps([shop])).rejections[0].reason)
    load("reviews", json.dumps([shop | {"reviewer": "손님", "rating": 4}]))
    assert stored(reviews, "rating text") == [(4, "진해요\n적어요")]
    load("posts", json.dumps([{"url": URL, "title": ["제목"], "text": ["첫 줄", "둘째 줄"]}]))
    assert stored(posts, "title text") == [("제목", "첫 줄\n둘째 줄")]
    load("comments", json.dumps([{"url": URL, "comments": ["하나", "둘"]}]))
    assert stored(fact_comments, "position text") == [(0, "하나"), (1, "둘")]


def test_one_posts_comments_are_given_their_post(cli, tmp_path, stored):
    (path := tmp_path / "a.csv").write_text(
        "닉네임,작성자URL,내용\n가,blog.naver.com/reader,어디예요\n나,blog.naver.com/madeup,마트요\n"
    )
    assert "--post ADDRESS" in cli("import", "comments", path).err
    assert "no post" in cli("import", "comments", path, "--post", "blog.naver.com/madeup").err
    assert "only for" in cli("import", "posts", path, "--post", URL).err
    assert cli("import", "comments", path, "--post", URL).code == 0
    assert stored(fact_comments, "log_no author_id is_owner") == [
        ("223000000001", "madeup", True),
        ("223000000001", "reader", False),
    ]


def test_half_an_emoji_stops_nothing(cli, tmp_path):
    item = {"logNo": 223000000001, "domainIdOrBlogId": "madeup", "titleWithInspectMessage": "점심 \ud83d"}
    (path := tmp_path / "a.json").write_text(json.dumps({"result": {"items": [item | {"addDate": 1}]}}))
    assert cli("parse", path, "--format", "jsonl").rows[0]["title"] == "점심"
    path.write_text(json.dumps([{"리뷰": "좋아요 \ud83d", "상품명": "우산\ud83d", "\ud83d": "\ud83d"}]))
    for options in (["--dry-run"], []):
        ran = cli("import", "reviews", path, *options)
        assert ran.code == 0 and (ran.out + ran.err).encode()


def test_results_on_other_platforms_are_counted(cli, tmp_path):
    items = [{"title": "가", "link": f"https://madeup.tistory.com/{number}"} for number in range(2)]
    (path := tmp_path / "a.json").write_text(json.dumps({"items": items}))
    said = "other platforms than Naver Blog, which are not read: 2"
    assert said in cli("parse", path, "--format", "jsonl").rows[0]["detail"]
    path.write_text(json.dumps({"items": [*items, {"title": "나", "link": URL}]}))
    assert said in cli("parse", path).err and said in cli("import", "posts", path).err


@pytest.mark.parametrize(
    "address",
    [
        "https://link.naver.com/bridge?url=https%3A%2F%2Fm.blog.naver.com%2Fmadeup%2F223&dst=x",
        "https://share.naver.com/web/shareView?url=https%253A%252F%252Fblog.naver.com%252Fmadeup%252F223",
        "https://blog.naver.com/NBlogTop.naver?blogId=madeup&Redirect=Dlog&Qs=/madeup/223",
        "https://blog.naver.com/NBlogTop.naver?Qs=%2FPostView.naver%3FblogId%3Dmadeup%26logNo%3D223",
        "https%3A%2F%2Fblog.naver.com%2Fmadeup%2F223",
    ],
)
def test_a_wrapped_address_gives_its_post(address):
    assert parse_address(address) == ("madeup", "223")
