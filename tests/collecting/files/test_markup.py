import pytest

from crawlers.files.markup import page_text, without_highlights


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("<b>칼림바</b>를 샀다", "칼림바를 샀다"),
        ("&lt;듄&gt; <b>후기</b> &amp; 추천", "<듄> 후기 & 추천"),
        ('<B급 감성> <strong class="key">우산</strong>', "<B급 감성> 우산"),
        ("3 < 5 & <내돈내산>", "3 < 5 & <내돈내산>"),
        ("<내돈내산> <b>우산</b>", "<내돈내산> 우산"),
    ],
)
def test_a_title_loses_only_its_markup(marked, words):
    assert without_highlights(marked) == words


def test_a_page_gives_its_description_twice_and_no_menu():
    page = '<meta name="Description" content="순한 보습"><nav>메뉴<script>x</script></nav><p>첫째<p>둘째'
    assert page_text(page).split("\n") == ["순한 보습", "순한 보습", "첫째", "둘째"]
