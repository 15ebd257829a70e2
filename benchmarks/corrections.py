"""From a correction or a product's edit until its list shows it, on the corpus and with no run between."""

import tempfile
import time
from pathlib import Path

from benchmarks.inputs.blog_corpus import original
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.workspace import Workspace
from tests.web.hosting import Browser

PRODUCT, OTHER = "거리 측정기", "높이 측정기"
SECONDS = 5


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        original(corpus).import_and_run(Path(folder))
        return [*measure_commands(Path(folder)), *measure_pages(Path(folder))]


def measure_commands(home: Path) -> list[Measurement]:
    workspace, rows = Workspace.open(home), []
    first, second, *_ = (line["evidence"][0]["url"] for line in ranking_rows(workspace, PRODUCT))
    for command in (
        ("correct", "topic", first, PRODUCT, "off"),
        ("correct", "post", second, "self_paid" if _is_paid(workspace, second) else "sponsored"),
        ("product", "add", PRODUCT, "--exclude", "골프"),
        ("product", "merge", OTHER, "--into", PRODUCT),
    ):
        before = ranking_rows(workspace, PRODUCT, top=None)
        cost = ipsomun(home, *command) + ipsomun(home, "rank", PRODUCT)
        is_met = cost.seconds <= SECONDS and ranking_rows(workspace, PRODUCT, top=None) != before
        work, note = f"`{' '.join(command[:2])}`, then `rank`", f"processor {cost.cpu_seconds:.1f} s"
        rows.append(Measurement(work, cost.seconds, target="5 s", is_met=is_met, note=note))
    return rows


def measure_pages(home: Path) -> list[Measurement]:
    workspace, rows = Workspace.open(home), []
    browser = Browser(workspace, language="ko")
    browser.get("/ranking", product="우산")  # A server imports and compiles once.
    first = ranking_rows(workspace, "우산")[0]
    post = {"id": first["blog_id"], "log_no": first["evidence"][0]["log_no"], "product": "우산"}
    changes = {
        "a topic corrected": lambda: browser.post("/blogger/topic", **post, topic="off"),
        "a word excluded": lambda: add_product(workspace, "우산", excluded_words=["자동"]),
    }
    for name, change in changes.items():
        before = ranking_rows(workspace, "우산")
        start, processor = time.perf_counter(), time.process_time()
        change()
        browser.get("/ranking", product="우산")
        seconds, note = time.perf_counter() - start, f"processor {time.process_time() - processor:.2f} s"
        is_met = seconds <= SECONDS and ranking_rows(workspace, "우산") != before
        rows.append(
            Measurement(f"{name}, then the list's page", seconds, target="5 s", is_met=is_met, note=note)
        )
    return rows


def _is_paid(workspace: Workspace, url: str) -> bool:
    lines = ranking_rows(workspace, PRODUCT)
    return any(post["url"] == url for line in lines for post in line["competitor_posts"])
