import numpy as np
import pandas as pd
import pytest

from research.sponsorship.corpus import split
from research.sponsorship.word_meanings import WordMeanings
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import unpack
from scoring.sponsorship.ad_likeness import RECIPE
from scoring.text.morphemes import tokenise

ADVERT = (
    "오늘은 요즘 핫한 제품을 소개해 드리려고 해요! 디자인도 고급스럽고 안심하고 사용할 수 있답니다. "
    "다양한 기능까지 갖추고 있어서 정말 편리하더라고요. 고민하시는 분들께 추천드려요. "
)
DIARY = "쿠팡에서 만 원 주고 샀다. 배송은 이틀 걸렸다. 근데 생각보다 별로다. 싸니까 그냥 쓴다. "


@pytest.fixture(scope="module")
def arrays():
    return unpack(RECIPE.weights.read_bytes())


@pytest.fixture(scope="module")
def model(arrays):
    return RECIPE.load(arrays, "shipped")


def test_an_advert_scores_above_a_diary(model):
    advert, diary = model.probabilities([ADVERT, DIARY])
    assert advert > 0.5 > diary


@pytest.mark.parametrize(
    "addition",
    [
        "본 포스팅은 업체로부터 제품을 제공받아 작성되었습니다.",
        "내돈내산 후기입니다.",
        "제 돈 주고 직접 구매했어요.",
        "\f\f정말 추천드려요\n\f",
    ],
)
def test_saying_who_paid_changes_nothing(model, addition):
    plain, marked = model.probabilities([DIARY, DIARY + addition])
    assert marked == pytest.approx(plain)


def test_any_text_gets_a_score_whatever_its_batch(model):
    texts = ["", "😀", "only English", "협찬", DIARY * 3000, ADVERT]
    together = model.probabilities(texts)
    assert together == pytest.approx([model.probabilities([text])[0] for text in texts])
    assert len(model.probabilities([])) == 0


def test_a_users_examples_move_the_model(arrays, model):
    contrary = Examples([ADVERT, DIARY] * 10, np.array([False, True] * 10))
    adapted = RECIPE.load(RECIPE.adapt(arrays, contrary), "adapted")
    assert adapted.probabilities([DIARY]) > model.probabilities([DIARY]) + 0.1


def test_a_split_shares_no_product_and_no_blogger():
    posts = pd.DataFrame(
        {
            "blog_id": list("aabc"),
            "source": ["own", "agency", "disclosed", "own"],
            "fold_0": [True, False, True, False],
        }
    )
    is_training, is_test = split(posts, 0)
    assert (list(is_training), list(is_test)) == ([False, False, False, True], [True, False, False, False])


def test_a_word_that_no_labelled_post_has_takes_after_its_like():
    blank = NgramModel.blank({"morpheme": (1, 2)})
    labelled, unseen = tokenise(["강아지 사료", "노트북 키보드"] * 5), tokenise(["고양이", "모니터"])
    meanings = WordMeanings.of([labelled, unseen], blank.bits)
    labels = np.array([True, False] * 5)
    model = meanings.added_to(blank, blank.features(None, labelled), labels, np.ones(10))
    cat, monitor = model.logits(None, unseen)
    assert cat > 0 > monitor
