import json
from contextlib import suppress
from datetime import date, timedelta
from email.message import EmailMessage
from email.utils import format_datetime

from hypothesis import given
from hypothesis import strategies as st

from crawlers.engine.hosts import asked_wait
from crawlers.engine.replies import Reply, Unread
from crawlers.naver_blog import blog, reactions, search
from crawlers.naver_blog.post_page import parse_post
from crawlers.naver_blog.site import refusal
from crawlers.saved_pages import parse_saved_page
from ipsomun.demo.site.post_pages import post_page
from ipsomun.demo.site.practice import CAPTCHA
from ipsomun.demo.site.writing import Block, PracticeBlog, PracticePost
from ipsomun.warehouse.schema import now
from tests import refusals
from tests.collecting.blogs.rig import NOON, reply

OWNER = PracticeBlog("owner", 7, "주인 & 손님", 100, 0.5, 0)

words = st.text("가나다abc<>&\"'{}\\%1!😀", min_size=1, max_size=8)
lines = st.lists(words, min_size=1, max_size=4).map(" ".join)
blocks = st.builds(Block, st.just("text"), lines) | st.builds(
    Block, st.sampled_from(["photo", "sticker", "gif", "video", "map"])
)
keys = st.sampled_from(
    [
        "result",
        "items",
        "list",
        "postList",
        "commentList",
        "contents",
        "logNo",
        "link",
        "title",
        "error",
        "success",
    ]
)
json_values = st.recursive(
    st.none() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
)


def page_of(body, editor=4, title="제목", is_mobile=True):
    post = PracticePost("owner", "123", title, body, NOON, editor, tags=["태그"])
    return post_page(OWNER, post, is_mobile=is_mobile)


@given(st.lists(blocks, min_size=1, max_size=12), st.sampled_from([2, 3, 4]), lines, st.booleans())
def test_a_post_reads_the_same_in_every_editor_and_on_both_sites(body, editor, title, is_mobile):
    post, blogger = parse_post(reply(page_of(body, editor, title, is_mobile)))
    kinds = [block.kind for block in body]
    assert post.text == "\n".join(block.value for block in body if block.kind == "text")
    assert (post.blog_id, post.log_no, post.title, post.posted_at, post.tags) == (
        "owner",
        "123",
        title,
        NOON,
        ["태그"],
    )
    counts = post.image_count, post.sticker_count, post.gif_count, post.video_count, post.map_count
    assert counts == tuple(map(kinds.count, ("photo", "sticker", "gif", "video", "map")))
    assert (blogger.blog_no, blogger.nickname) == ("7", OWNER.nickname)
    assert all("blur" not in image["url"] and image["text_offset"] <= len(post.text) for image in post.images)


@given(st.integers(0, 3000), st.integers(0, 400), st.binary(max_size=5))
def test_a_damaged_page_gives_records_or_a_reason(start, length, noise):
    page = page_of([Block("text", "본문"), Block("photo"), Block("video")]).encode()
    with suppress(Unread):
        assert parse_saved_page(reply(page[:start] + noise + page[start + length :])).records


@given(json_values)
def test_json_of_any_shape_gives_records_or_a_reason(value):
    with suppress(Unread):
        assert isinstance(parse_saved_page(reply(json.dumps(value))).records, list)


def test_candidate_images_are_at_both_ends_or_hosted_outside():
    proxied = "https://dthumb-phinf.pstatic.net/?src=%22https%3A%2F%2Fagency.example%2Fb.png%22&type=w2"
    stickers, photos = [Block("sticker")] * 2, [Block("photo")] * 3
    body = [
        *stickers,
        Block("text", "처음"),
        *photos,
        Block("outside_image", proxied),
        *photos,
        Block("text", "끝"),
    ]
    images = parse_post(reply(page_of(body))).post.images
    assert [(image["place"], image["is_sticker"], image["text_offset"]) for image in images] == [
        *[("start", True, 0)] * 2,
        ("start", False, 2),
        ("middle", False, 2),
        *[("end", False, 2)] * 2,
    ]
    assert images[3]["url"] == "https://agency.example/b.png"


def test_a_live_post_about_captchas_and_deleted_posts_is_neither():
    page = reply(page_of([Block("text", "자동입력 방지 문자, 비공개 글 입니다, 게시물이 삭제되었거나")]))
    assert refusal(page) is None
    assert parse_post(page).post.state == "live"


def test_nested_flat_and_hidden_comments_in_a_callback():
    answer = {"commentNo": 2, "replyLevel": 2, "contents": "네<br>a &lt; b", "profileUserId": "Owner"}
    rows = [
        {"commentNo": 1, "contents": "질문", "replyList": [answer]},
        answer,
        {"commentNo": 3, "secret": True},
    ]
    body = f"_callback({json.dumps({'success': True, 'result': {'commentList': rows}})});"
    comments = reactions.in_order(reactions.parse_comments(reply(body), "owner", "1").comments)
    assert [(each.text, each.is_owner, each.is_reply) for each in comments] == [
        ("질문", False, False),
        ("네\na < b", True, True),
    ]


def test_the_desktop_list_is_read_although_it_is_not_json():
    body = r"""{"resultCode":"S","totalCount":"1","pagingHtml":"<a class=\'on\'>","postList":[{"logNo":"5",
        "title":"%EA%B0%80+%26amp%3B","addDate":"6시간 전","commentCount":"","openType":"0"}]}"""
    (post,) = blog.parse_desktop_list(reply(body), "owner").posts
    assert (post.title, post.comment_count, post.state) == ("가 &", 0, "private")
    assert post.posted_at == NOON - timedelta(hours=6)


def test_today_is_no_visitor_reading_and_a_hidden_counter_is_no_zero():
    body = '<visitorcnts><visitorcnt id="20260309" cnt="0"/><visitorcnt id="20260310" cnt="4"/></visitorcnts>'
    assert [(each.day, each.visitors) for each in blog.parse_visitors(reply(body), "a")] == [
        (date(2026, 3, 9), 0)
    ]
    with refusals.refusal("hides", Unread):
        blog.parse_visitors(reply("", status=204), "a")


def test_an_empty_search_page_is_not_taken_for_no_results():
    assert search.parse_blog_tab(reply('<div class="api_noresult_wrap"></div>')).found == []
    with refusals.refusal("soft block", Unread):
        search.parse_blog_tab(reply("<html><body></body></html>"))


def test_a_page_nested_past_the_limit_is_refused():
    with refusals.refusal("nested", Unread):
        parse_post(reply('<div id="postViewArea">' + "<div>" * 20_000))
    assert (
        parse_post(reply('<div id="postViewArea">' + "<div>글</div><p>" * 20_000)).post.paragraph_count
        == 20_000
    )


def test_retry_after_is_seconds_or_a_date():
    def wait(text):
        return asked_wait(Reply("", b"", NOON, 429, {"retry-after": text}))

    assert wait("30") == 30
    assert 3500 < wait(format_datetime(now() + timedelta(hours=1))) <= 3601
    assert wait("Wed, 21 Oct 2015 07:28:00 GMT") == 0
    assert wait("soon") is wait("") is None


def test_parse_reads_pages_as_browsers_save_them_and_names_what_it_cannot(cli, tmp_path):
    page = page_of([Block("text", "저장한 글의 본문입니다")])
    archive = EmailMessage()
    archive.add_related('<iframe id="mainFrame"></iframe>', "html")
    archive.add_related(page, "html", headers=["Content-Location: https://blog.naver.com/PostView.naver"])
    files = {
        "plain.html": page.encode(),
        "korean.htm": page.replace("\u200b", "").encode("cp949"),
        "single.mhtml": archive.as_bytes(),
        "captcha.html": CAPTCHA.body.encode(),
        "frame.html": b'<html><iframe id="mainFrame"></iframe></html>',
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    rows = cli("parse", *(tmp_path / name for name in files), "--format", "jsonl").rows
    assert [row["kind"] for row in rows] == ["post", "post", "post", "blocked", "not_understood"]
    assert {row["text"] for row in rows[:3]} == {"저장한 글의 본문입니다"}
    for name, cause in (("frame.html", "only the frame"), ("missing.html", "No such file")):
        ran = cli("parse", tmp_path / name)
        assert ran.code == 1
        assert cause in ran.err
