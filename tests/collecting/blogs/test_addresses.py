from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from crawlers.engine.browser.tab import resolver_rules
from crawlers.engine.destinations import allowed_host, stand_in
from crawlers.engine.replies import Unread
from crawlers.errors import InputError
from crawlers.naver_blog.addresses import parse_address, post_address
from crawlers.naver_blog.site import NAVER_BLOG
from crawlers.settings import CrawlSettings
from ipsomun.messages.validation import broken_rule
from tests import refusals

POST_FORMS = (
    "https://blog.naver.com/{id}/{no}",
    " BLOG.NAVER.COM/{id}/{no}?fromRss=true&trackingCode=rss#top\u200b",
    "http://m.blog.naver.com/{id}/{no}/",
    "https://m.blog.naver.com/PostView.naver?blogId={id}&logNo={no}&navType=by",
    "https://blog.naver.com/PostView.nhn?logNo={no}&amp;blogId={id}",
    "https://blog.naver.com/{id}?Redirect=Log&logNo={no}",
    "후기입니다 (https://blog.naver.com/{id}/{no}).",
    "http://{id}.blog.me/{no}",
    "{id}/{no}",
)
BLOG_FORMS = (
    "{id}",
    "@{id}",
    "blog.naver.com/{id}/",
    "https://m.blog.naver.com/{id}?tab=1",
    "https://blog.naver.com/PostList.naver?blogId={id}&categoryNo=3",
    "https://blog.naver.com/prologue/PrologueList.naver?blogId={id}",
    "https://rss.blog.naver.com/{id}.xml",
)


@given(st.from_regex(r"[A-Za-z0-9][A-Za-z0-9_-]{2,19}", fullmatch=True), st.integers(1, 10**13))
def test_every_form_of_an_address_names_the_same_thing(blog_id, number):
    for form in POST_FORMS:
        assert parse_address(form.format(id=blog_id, no=number)) == (blog_id.lower(), str(number))
    for form in BLOG_FORMS:
        assert parse_address(form.format(id=blog_id)) == (blog_id.lower(), None)


@given(st.text() | st.text("htps:/.[]@?&=%blognaverc01 ").map("https://blog.naver.com".__add__))
def test_any_text_is_an_address_or_is_refused_in_words(text):
    with suppress(InputError):
        address = parse_address(text)
        assert parse_address(address.url) == address


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Naver blog"),
        ("꼼꼼한 수달", "not a Naver blog"),
        ("https://blog.naver.com/", "names no blog"),
        ("https://naver.me/abc", "shortened"),
        ("https://blog.naver.com.example.org/a/1", "not on Naver Blog"),
        ("a" * 3000, "longer than"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(text, cause):
    with refusals.refusal(cause, InputError):
        parse_address(text)
    assert post_address(text) is None


@pytest.mark.parametrize(
    "url",
    [
        "https://blog.naver.com:8443/",
        "https://blog.naver.com@example.org/",
        "ftp://blog.naver.com/",
        "http://[",
    ],
)
def test_only_the_sites_own_hosts_are_allowed(url):
    with refusals.refusal(r"not one of|cannot be read", Unread):
        allowed_host(url, NAVER_BLOG)


def test_with_any_stand_in_set_no_real_host_is_a_destination():
    settings = CrawlSettings(
        base_urls={"coupang": "http://127.0.0.1:1", "blog.naver.com": "http://127.0.0.1:2/"}
    )
    assert stand_in("blog.naver.com", NAVER_BLOG, settings) == "http://127.0.0.1:2"
    with refusals.refusal("no entry", Unread):
        stand_in("m.blog.naver.com", NAVER_BLOG, settings)
    assert resolver_rules(NAVER_BLOG, settings) == "MAP blog.naver.com.test 127.0.0.1:2, MAP * ~NOTFOUND"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"base_urls": {"naverblog": "http://127.0.0.1:1"}}, "neither a host"),
        ({"base_urls": {"all": "127.0.0.1:1"}}, "needs an address"),
        ({"permitted_hosts": ["*"]}, "not a host"),
        ({"naver_hub_key": "hush"}, "set together"),
        ({"naver_hub_key": "hush\nhush", "naver_hub_key_id": "a"}, "only ASCII"),
    ],
)
def test_a_wrong_setting_is_refused_without_showing_a_key(settings, cause):
    with pytest.raises(ValidationError) as caught:
        CrawlSettings(**settings)
    said = refusals.english(broken_rule(caught.value.errors()[0]))
    assert cause in said
    assert "hush" not in said + str(caught.value)
