"""After any imports, crawls, renames, merges and undos, the warehouse equals a rebuild from what remains."""

from contextlib import suppress
from itertools import chain

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from crawlers.records.blog import Post, SearchHit
from ipsomun.collecting.imports import import_files
from ipsomun.collecting.undo import undo_import
from ipsomun.errors import UserError
from ipsomun.operations.housekeeping import tidy_warehouse
from ipsomun.products.renaming import merge_products, rename_product, unmerge_product
from ipsomun.warehouse.products import find_product
from ipsomun.warehouse.provenance.product_history import Action, ProductChange
from ipsomun.warehouse.provenance.product_log import change_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import fact_tables, load_declarations
from tests.warehouse.samples import contents, day

EXAMPLES = 20
KEPT = [
    "fact_texts",
    "products",
    "product_merges",
    "product_brands",
    *(table.name for table in fact_tables()),
]
names = st.sampled_from(["우산", "양산", "장우산", "장 우산"])
blogs = st.sampled_from(["kim", "lee"])
likes = st.sampled_from(["", 3, 30, 3000])
texts = st.sampled_from(["가벼워요", "튼튼하고 가벼워요", "별로"])
days = st.sampled_from([None, 1, 2, 3])


def facts(workspace):
    found = contents(workspace, without=("import_id", "versions", "revision"), only=KEPT)
    return {name: found.get(name, []) for name in KEPT}


def empty(workspace):
    with workspace.warehouse.write() as connection:
        for table in reversed(load_declarations().sorted_tables):
            connection.execute(table.delete())


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


class History(RuleBasedStateMachine):
    def __init__(self, workspace, folder):
        super().__init__()
        self.workspace, self.folder = workspace, folder
        self.steps = {}
        """What has been done and not undone, in order, each as a function that does it again."""
        self.likes_seen = {}
        empty(workspace)

    def imported(self, kind, content, product=None):
        def step(workspace):
            (path := self.folder / "정리본.csv").write_text(content)
            [report] = import_files(workspace, kind, [path], product)
            assert (report.error, report.rejected) == (None, 0)
            return report.import_id

        number = step(self.workspace)
        self.steps[number] = step
        return number

    @rule(name=names, seen=days, rows=st.dictionaries(blogs, st.tuples(texts, likes), min_size=1))
    def import_posts(self, name, seen, rows):
        when = day(seen).isoformat() if seen else ""
        cells = [(f"https://blog.naver.com/{blog}/220000000001", *row, when) for blog, row in rows.items()]
        number = self.imported("posts", table("주소,본문,공감수,crawl_date", cells), name)
        self.likes_seen[number] = [
            (blog, (seen or 0, number), row[1]) for blog, row in rows.items() if row[1]
        ]

    @rule(rows=st.lists(st.tuples(blogs, texts), min_size=1, max_size=3))
    def import_comments(self, rows):
        self.imported("comments", table("blog_id,log_no,댓글", [(b, 220000000001, text) for b, text in rows]))

    @rule(name=names, stars=st.integers(1, 5), text=texts)
    def import_reviews(self, name, stars, text):
        self.imported("reviews", table("리뷰번호,별점,리뷰내용", [(len(text), stars, text)]), name)

    @rule(name=names, alias=st.sampled_from(["우비", "파라솔"]), description=texts)
    def import_products(self, name, alias, description):
        self.imported("products", table("name,aliases,description", [(name, alias, description)]))

    @rule(name=names, blog=blogs, text=texts, count=st.sampled_from([None, 5, 50]), seen=st.integers(1, 3))
    def crawl(self, name, blog, text, count, seen):
        post = {"blog_id": blog, "log_no": "220000000001", "observed_at": day(seen)}

        def step(workspace):
            records = [
                Post(**post, text=text, like_count=count),
                SearchHit(**post, product=name, position=seen),
            ]
            store_records(workspace.warehouse, records)

        step(self.workspace)
        self.steps[key := object()] = step
        self.likes_seen[key] = [(blog, (seen, 0), count)] if count else []

    def moved(self, action, old, new):
        """A rebuild may lack the product that was moved. Its name leads to the new one all the same."""

        def step(workspace):
            with workspace.warehouse.write() as connection:
                change_products(connection, [ProductChange(action, old, {"into": new})])

        self.steps[action, old, object()] = step

    def named(self, name):
        with self.workspace.warehouse.read() as connection:
            return find_product(connection, name)["name"]

    @rule(old=names, new=names | st.just("비막이"))
    def rename(self, old, new):
        with suppress(UserError):
            old = self.named(old)
            assert rename_product(self.workspace, old, new)["name"] == new
            self.moved(Action.RENAME, old, new)

    @rule(old=names, new=names)
    def merge(self, old, new):
        with suppress(UserError):
            old, new = self.named(old), self.named(new)
            merge_products(self.workspace, [old], new)
            self.moved(Action.MERGE, old, new)

    @rule(name=names)
    def unmerge(self, name):
        with suppress(UserError):
            merge = Action.MERGE, unmerge_product(self.workspace, name)
            self.steps = {
                k: step for k, step in self.steps.items() if not isinstance(k, tuple) or k[:2] != merge
            }

    @precondition(lambda self: any(isinstance(key, int) for key in self.steps))
    @rule(choice=st.integers(0, 20))
    def undo(self, choice):
        numbers = [key for key in self.steps if isinstance(key, int)]
        number = numbers[choice % len(numbers)]
        tidy_warehouse(self.workspace)
        undo_import(self.workspace, number)
        del self.steps[number]
        self.likes_seen.pop(number, None)
        self.check_against_a_rebuild()

    def teardown(self):
        self.check_against_a_rebuild()

    def check_against_a_rebuild(self):
        tidy_warehouse(self.workspace)
        with self.workspace.rehearsed() as rebuilt:
            empty(rebuilt)
            for step in self.steps.values():
                step(rebuilt)
            tidy_warehouse(rebuilt)
            expected = facts(rebuilt)
        assert facts(self.workspace) == expected

    @invariant()
    def likes_are_the_newest_then_the_last_imported(self):
        expected = {blog: count for blog, _, count in sorted(chain(*self.likes_seen.values()))}
        posts = contents(self.workspace, only=["fact_posts"]).get("fact_posts", [])
        assert {post["blog_id"]: post["like_count"] for post in posts if post["like_count"]} == expected


@pytest.mark.usefixtures("database")
def test_the_warehouse_equals_a_rebuild(workspace, tmp_path):
    run_state_machine_as_test(
        lambda: History(workspace, tmp_path), settings=settings(max_examples=EXAMPLES, stateful_step_count=20)
    )
