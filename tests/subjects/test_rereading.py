import numpy as np
import pytest

from ipsomun.subjects import rereading
from ipsomun.subjects.index import ClosePost
from ipsomun.subjects.search import search
from scoring.subjects.description import describe
from scoring.subjects.emphasis import emphasised
from scoring.subjects.postings import Postings
from scoring.subjects.vectors import word_vectors
from scoring.text.terms import term_id
from tests.ranking.world import publish
from tests.subjects.village import found, post


def weightiest(text, last_words_uses):
    uses = Postings(np.arange(len(last_words_uses)), np.array(last_words_uses, np.float32))
    ideas = emphasised(describe(text, word_vectors()), uses, word_vectors()).ideas
    return max(ideas, key=lambda idea: idea.weight).term


@pytest.mark.parametrize(
    ("text", "last_words_uses", "subject"),
    [
        ("빨래를 하는 자취생", [1] * 20, "빨래"),
        ("집에서 하는 필라테스", [1, 12] * 10, "필라테스"),
        ("아이가 쓰는 가습기", [], "가습기"),
        ("부산 필라테스", [], "필라테스"),
    ],
)
def test_a_last_word_yields_only_where_it_names_the_writer(text, last_words_uses, subject):
    assert weightiest(text, last_words_uses) == term_id(subject)


def test_an_untitled_post_is_known_by_its_opening(indexed):
    subject = "우쿨렐레 줄을 갈고 우쿨렐레 코드를 연습했다. "
    rest = "날씨가 맑아서 창문을 열고 청소를 했다. " * 10
    others = [post("aside", 1, None, rest + subject), post("opens", 1, None, subject + rest)]
    publish(indexed, [*others, post("once", 1, None, f"{rest * 2}우쿨렐레를 봤다.")])
    assert found(indexed, "우쿨렐레 연습하는 사람")[:2] == ["opens", "aside"]


def test_posts_past_those_reread_follow_them_and_none_is_lost(indexed, monkeypatch):
    every = search(indexed, "강아지 간식", posts=True, top=20).hits
    monkeypatch.setattr(rereading, "MOST_POSTS", 2)
    read, evidence_of = [], rereading.evidence_of
    monkeypatch.setattr(
        rereading, "evidence_of", lambda *given: read.extend(given[-1]) or evidence_of(*given)
    )
    hits = search(indexed, "강아지 간식", posts=True, top=20).hits
    keys = [(hit.blog_id, hit.log_no) for hit in hits]
    assert len(hits) > len(read) == 2
    assert set(keys[:2]) == {post[:2] for post in read}
    assert set(keys) == {(hit.blog_id, hit.log_no) for hit in every}


def test_a_prolific_blogger_leaves_room_for_others():
    posts = [ClosePost("busy", str(number), 0.9, number) for number in range(200)]
    posts.append(ClosePost("quiet", "1", 0.5, 200))
    assert rereading.worth_rereading(posts, of_bloggers=True) == [*posts[:3], posts[-1]]
    assert rereading.worth_rereading(posts, of_bloggers=False) == posts[: rereading.MOST_POSTS]
