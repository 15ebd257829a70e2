"""`label`, `train`, `evaluate` and `model`, as a user runs them."""

import csv
import shutil
import subprocess
import sys
from itertools import product

import pytest
import sqlalchemy as sa

from crawlers.records.blog import Comment, Post
from crawlers.records.shop import Review
from ipsomun.analysis.corrections import correct_comment
from ipsomun.analysis.label_comments import label_comments
from ipsomun.models.research import CHECKOUT
from ipsomun.models.versions import model_versions
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.blog import fact_comments
from ipsomun.warehouse.tables.profiles import analysis_comments
from research.models import objectivity
from scoring.classifiers.catalogue import find_entry
from scoring.classifiers.promotion import reference_examples
from scoring.classifiers.storage import unpack
from tests.refusals import assert_korean

JSONL = ("--format", "jsonl")
THINGS = ("우산", "가방", "향수", "시계", "양말", "의자", "수건", "모자", "접시", "장갑")
# A team that counts an entry to its own event as real interest, which the shipped model does not.
ENTRIES = [
    f"{thing} 이벤트 {verb}" for thing, verb in product(THINGS, ("응모합니다", "참여합니다", "참여 완료"))
]
GREETINGS = [f"{day}요일 잘 보내세요" for day in "월화수목금토일"]
HOUSE_RULE = [*((text, "real") for text in ENTRIES), *((text, "fake") for text in GREETINGS)]


@pytest.fixture
def table(tmp_path):
    def write(rows, header=("text", "label"), encoding="utf-8", delimiter=","):
        with (tmp_path / "texts.csv").open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=delimiter).writerows([header, *rows])
        return tmp_path / "texts.csv"

    return write


def add_comments(workspace, texts, log_no="1"):
    comments = [Comment(blog_id="walker", log_no=log_no, text=text) for text in texts]
    store_records(
        workspace.warehouse, [Post(blog_id="walker", log_no=log_no, text="우산을 샀다."), *comments]
    )


@pytest.mark.parametrize(
    ("model", "language", "text", "prediction"),
    [
        ("comment", "ko", "이 우산 어디서 살 수 있나요?", "real"),
        ("sentiment", "ko", "하루 만에 고장 났어요. 최악입니다", "negative"),
        ("sentiment", "en", "I love it, great quality", "positive"),
        ("sentiment", "zh", "质量太差了，非常失望", "negative"),
        ("objectivity", "ko", "무게는 120g입니다.", "objective"),
        ("disclosure", "ko", "업체로부터 제품을 제공받아 작성한 후기입니다.", "sponsored"),
    ],
)
def test_every_row_gets_a_result_or_a_reason(cli, table, model, language, text, prediction):
    texts = [text, "", "😀😀", "Привет", text * 2_000]
    path = table(enumerate(texts), ("id", "text"))
    rows = cli("label", model, path, "--language", language, *JSONL).rows
    assert [row["id"] for row in rows] == list("01234")
    assert (rows[0]["prediction"], rows[0]["note"]) == (prediction, None)
    assert rows[1]["note"] == "The text is empty."
    assert all(row["prediction"] and "guess" in row["note"] for row in rows[2:4])
    assert rows[4]["prediction"]


def test_a_file_as_excel_saves_it_gives_the_same_answers(cli, table):
    rows = [("좋아요, 또 살게요", "a"), ("별로예요", "b")]
    clean = cli("label", "sentiment", table(rows, ("text", "prediction")), *JSONL).rows
    saved = cli("label", "sentiment", table(rows, ("리뷰", "메모"), "cp949", ";"), *JSONL).rows
    assert [row["probability"] for row in saved] == [row["probability"] for row in clean]
    assert [row["prediction_in_file"] for row in clean] == ["a", "b"]


def test_an_empty_text_keeps_its_row_in_a_file_of_one_column(cli, table):
    rows = cli("label", "comment", table([("어디서 사요?",), ("",)], ("text",)), *JSONL).rows
    assert [row["prediction"] for row in rows] == ["real", None]


def test_an_unknown_column_can_be_named(cli, table):
    path = table([("1", "좋아요")], ("no", "한줄"))
    assert "--column text=HEADER" in cli("label", "sentiment", path).err
    assert (
        cli("label", "sentiment", path, "--column", "text=한줄", *JSONL).rows[0]["prediction"] == "positive"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("train", "mood"), "Choose from comment"),
        (("train", "comment", "--language", "zh"), "--language ko"),
        (("train", "disclosure"), "has no weights"),
        (("train", "comment"), "ipsomun correct comment"),
        (("evaluate", "comment", "--data", "missing.csv"), "does not exist"),
        (("model", "rollback", "comment"), "nothing to roll back"),
    ],
)
def test_a_mistake_is_explained(cli, arguments, message):
    ran = cli(*arguments)
    assert ran.code != 0
    assert message in ran.err


def test_a_folder_that_is_not_the_corpus_is_explained(cli, tmp_path):
    assert "corpus" in cli("evaluate", "comment", "--data", tmp_path).err


def test_a_better_model_is_promoted_used_and_rolled_back(cli, table, workspace, database):
    path, shipped = table(HOUSE_RULE), model_versions(workspace)["comment"]
    add_comments(workspace, ["컵 이벤트 응모합니다"])

    def real_probability():
        assert label_comments(workspace) == 1
        return workspace.warehouse.scalar(sa.select(analysis_comments.c.real_probability))

    assert real_probability() < 0.5
    [trial] = cli("train", "comment", "--data", path, *JSONL).rows
    assert trial["is_promoted"]
    assert trial["active_version"] == model_versions(workspace)["comment"] != shipped
    assert real_probability() > 0.5

    assert shipped in cli("model", "rollback", "comment").out
    assert real_probability() < 0.5
    versions = cli("model", "list", "comment", *JSONL).rows
    assert [(row["state"], row["is_active"]) for row in versions] == [
        ("shipped", True),
        ("rolled_back", False),
    ]


@pytest.mark.parametrize("mislabel", [lambda label, row: not label, lambda label, row: row % 2 == 0])
def test_swapped_or_meaningless_labels_are_not_promoted(cli, table, workspace, mislabel):
    examples, before = reference_examples(find_entry("sentiment")), model_versions(workspace)
    rows = [(text, int(mislabel(examples.labels[row], row))) for row, text in enumerate(examples.texts)]
    assert not cli("train", "sentiment", "--data", table(rows), *JSONL).rows[0]["is_promoted"]
    assert model_versions(workspace) == before


def test_a_model_trained_afresh_must_score_higher_than_the_one_in_use(cli, tmp_path, monkeypatch):
    entry = find_entry("objectivity")
    shipped = unpack(entry.recipe.weights.read_bytes())
    worse = shipped | {"ngram_bias": shipped["ngram_bias"] + 50}
    monkeypatch.setattr(objectivity, "train", lambda _: worse)
    monkeypatch.setattr(objectivity, "test_sets", lambda _: {"": reference_examples(entry)})
    [trial] = cli("train", "objectivity", "--data", tmp_path, "--out", tmp_path / "new.npz", *JSONL).rows
    assert (trial["after"] < trial["before"], trial["is_promoted"]) == (True, False)
    assert unpack((tmp_path / "new.npz").read_bytes()).keys() == shipped.keys()


def test_too_few_or_unreadable_labels_are_refused(cli, table):
    assert "at least 10" in cli("train", "comment", "--data", table(HOUSE_RULE[:3] * 5)).err
    assert "not one of real, fake" in cli("train", "comment", "--data", table([("좋아요", "maybe")])).err


def test_corrections_teach_the_comment_model(cli, workspace):
    add_comments(workspace, ENTRIES + GREETINGS)
    for row in workspace.warehouse.rows(sa.select(fact_comments.c.comment_id, fact_comments.c.text)):
        correct_comment(workspace, row["comment_id"], is_real=row["text"] in ENTRIES)
    [trial] = cli("train", "comment", *JSONL).rows
    assert (trial["source"], trial["is_promoted"]) == ("warehouse", True)


def test_only_one_and_five_star_reviews_count_as_labels(cli, workspace):
    said = {1: "최악이에요 환불합니다", 3: "그냥 그래요", 5: "정말 좋아요 만족합니다"}
    reviews = [
        Review(shop="naver", review_id=str(stars), rating=stars, text=text) for stars, text in said.items()
    ]
    store_records(workspace.warehouse, reviews)
    accuracy = cli("evaluate", "sentiment", *JSONL).rows[0]
    assert (accuracy["measure"], accuracy["value"], accuracy["count"]) == ("accuracy", 1, 2)


def test_each_comment_text_is_labelled_once(workspace, database):
    add_comments(workspace, ["잘 보고 갑니다", "얼마예요?", "😀"])
    assert (label_comments(workspace), label_comments(workspace)) == (3, 0)
    add_comments(workspace, ["잘 보고 갑니다", "색이 예뻐요"], log_no="2")
    assert label_comments(workspace) == 1


def test_the_runtime_is_loaded_only_for_new_comments_and_tensorflow_never(workspace):
    add_comments(workspace, ["얼마예요?"])
    script = (
        "import sys; from ipsomun.workspace import Workspace;"
        "from ipsomun.analysis.label_comments import label_comments;"
        "print(label_comments(Workspace.open()), {'tensorflow', 'sklearn', 'onnxruntime'} & set(sys.modules))"
    )
    nights = [subprocess.check_output([sys.executable, "-c", script], text=True).strip() for _ in range(2)]
    assert nights == ["1 {'onnxruntime'}", "0 set()"]


def test_label_drops_a_searchs_markup_and_prints_hangul_in_any_locale(workspace, tmp_path, monkeypatch):
    (path := tmp_path / "reviews.csv").write_text("text\n<b>배송이 빨라서 좋아요</b>\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "ipsomun", "label", "topics", path, "--format", "jsonl"]
    assert '"quote": "배송이 빨라서 좋아요"' in subprocess.check_output(command).decode()


def test_an_installed_copy_trains_on_a_file_and_refuses_the_corpus(table, tmp_path):
    for package in ("ipsomun", "crawlers", "scoring"):
        shutil.copytree(CHECKOUT / package, tmp_path / "installed" / package)
    script = "import sys; sys.modules['research'] = None; from ipsomun.cli import main; main()"

    def run(*arguments):
        command = [sys.executable, "-c", script, *arguments]
        return subprocess.run(command, cwd=tmp_path / "installed", capture_output=True, text=True).stderr

    assert "Promoted:" in run("train", "comment", "--data", table(HOUSE_RULE))
    assert "needs a checkout" in run("evaluate", "comment", "--data", tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "label mood texts.csv",
        "label comment texts.csv --language zh",
        "train disclosure",
        "train comment",
        "train sentiment",
        "train objectivity",
        "train ad-likeness",
        "train comment --data missing.csv",
        "train comment --data texts.csv",
        "train sentiment --data texts.csv",
        "train comment --out missing/new.npz",
        "evaluate disclosure",
        "evaluate comment --data .",
        "model list disclosure",
        "model rollback comment",
    ],
)
def test_refusals_are_korean(cli, table, monkeypatch, command):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    monkeypatch.chdir(table([*HOUSE_RULE[:3], ("좋아요", "글쎄")]).parent)
    ran = cli(*command.split())
    assert ran.code != 0
    for line in ran.err.splitlines():
        assert_korean(line)


def test_notes_and_reasons_are_korean(cli, table, monkeypatch):
    monkeypatch.setenv("IPSOMUN_LANGUAGE", "ko")
    doubtful = cli("label", "comment", table([("", 1), ("😀", 1), ("좋아요 " * 600, 1)]), *JSONL).rows
    said = [row["note"] for row in doubtful]
    for _ in ("promoted", "no better"):
        said += cli("train", "comment", "--data", table(HOUSE_RULE)).err.splitlines()
    said += [row["reason"] for row in cli("model", "list", "comment", *JSONL).rows[1:]]
    said.append(cli("model", "rollback", "comment").out)
    assert len(said) == 10
    for text in said:
        assert_korean(text)
