from datetime import timedelta

import numpy as np
import sqlalchemy as sa

from crawlers.records.blog import Post
from ipsomun.analysis.new_texts import analyse
from ipsomun.operations.forget import forget
from ipsomun.settings import Settings
from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.search import search
from ipsomun.subjects.upkeep import update_index
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.subjects import subject_segments
from ipsomun.workspace import Workspace
from scoring.subjects.postings import Postings, bucket_of, pack_postings, packed_in, unpack_postings
from scoring.text.terms import term_id
from tests.ranking.world import publish
from tests.subjects.village import TODAY, found, post, village

LATER = TODAY + timedelta(hours=1)


def night(workspace, records=()):
    store_records(workspace.warehouse, list(records))
    analyse(workspace)
    return update_index(workspace)


def test_a_night_indexes_only_what_is_new(indexed):
    first = indexed.warehouse.rows(sa.select(subject_segments))
    assert night(indexed) == 0
    assert night(indexed, [post("new", 1, "텃밭", "상추와 토마토 모종을 심었다.")]) == 1
    assert found(indexed, "토마토 모종")[0] == "new"
    assert first[0] in indexed.warehouse.rows(sa.select(subject_segments))


def test_many_nights_give_what_one_does(indexed, tmp_path):
    nightly = Workspace.open(tmp_path / "nightly", Settings(warehouse_url=None))
    for record in village()[::-1]:
        night(nightly, [record])
    for query in ("애견 간식", "달리기 대회", "국물 요리"):
        assert search(nightly, query, top=9).hits == search(indexed, query, top=9).hits
    assert len(nightly.warehouse.rows(sa.select(subject_segments))) <= 3
    nightly.warehouse.engine.dispose()


def test_an_edit_moves_a_post(indexed, database):
    night(indexed, [post("clack", 1, "텃밭", "상추와 토마토 모종을 심었다.", observed_at=LATER)])
    assert "clack" not in found(indexed, "키보드")
    assert found(indexed, "토마토 모종")[0] == "clack"
    night(
        indexed, [Post(blog_id="clack", log_no="1", title="우쿨렐레", observed_at=LATER + timedelta(hours=1))]
    )
    assert found(indexed, "우쿨렐레")[0] == "clack"


def test_a_deleted_or_private_post_goes_at_once(indexed):
    for blog_id, state in (("clack", "gone"), ("island", "private")):
        store_records(indexed.warehouse, [Post(blog_id=blog_id, log_no="1", state=state, observed_at=LATER)])
    assert not {"clack", "island"} & {*found(indexed, "키보드"), *found(indexed, "대만 여행")}


def test_an_undone_import_goes_at_once(indexed, cli, tmp_path):
    (file := tmp_path / "posts.csv").write_text(
        "blog_id,log_no,text\nfarmer,1,토마토 모종을 심었다\n", "utf-8"
    )
    [imported] = cli("import", "posts", file, "--format", "jsonl").rows
    night(indexed)
    assert "farmer" in found(indexed, "토마토 모종")
    assert cli("imports", "undo", imported["import_id"]).code == 0
    assert "farmer" not in found(indexed, "토마토 모종")


def test_no_word_of_a_forgotten_blogger_stays(indexed, database):
    def has(word):
        with indexed.warehouse.read() as connection:
            return bool(SubjectIndex(indexed, connection).postings([term_id(word)]))

    assert has("키보드")
    forget(indexed, "clack")
    assert not has("키보드")
    assert found(indexed, "마라톤 완주")[0] == "dawn"


def test_the_papers_method_keeps_the_index_too(workspace):
    publish(workspace, village(), "paper")
    assert found(workspace, "키보드")[0] == "clack"


def test_other_rules_build_it_again(indexed, monkeypatch):
    monkeypatch.setattr("scoring.subjects.postings.RULES_VERSION", -1)
    night(indexed)
    assert found(indexed, "키보드")[0] == "clack"


def test_postings_come_back_as_packed():
    terms = np.array([7, 2**32 - 1, 7, 9], np.uint32)
    buckets = dict(
        pack_postings(terms, Postings(np.array([32_767, 0, 3, 3]), np.array([1.0, 2.0, 40.0, 0.5])))
    )
    sevens = unpack_postings([(0, *packed_in(buckets[bucket_of(7)], 7))])
    assert sevens.posts.tolist() == [3, 32_767]
    assert np.allclose(sevens.uses, [40, 1], rtol=0.02)
    assert unpack_postings([(5, *packed_in(buckets[bucket_of(2**32 - 1)], 2**32 - 1))]).posts.tolist() == [5]
    assert packed_in(buckets[bucket_of(8)], 8) is None
