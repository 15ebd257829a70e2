"""A campaign's pages at its limits: 5,000 applicants and 200,000 order lines, all made up."""

import gc
import random
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from benchmarks.timing.measuring import Measurement
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import stored_applicants
from ipsomun.campaigns.choosing.rules import add_rule
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.campaigns.store import find_campaign
from ipsomun.settings import Settings
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from tests.web import sample
from tests.web.hosting import Browser

APPLICANTS, PLACES, LINES, DAYS = 5_000, 200, 200_000, 90
FIRST_DAY = date(2025, 3, 1)
SKINS = ("건성", "지성", "복합성")
REQUESTS = 5
TARGET_SECONDS = 1


def measure(corpus: Path, clock: Callable[[], float] = time.perf_counter) -> list[Measurement]:
    def seconds(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.open(Path(folder), Settings(warehouse_url=None))
        sample.fill(workspace)
        for name in ("open", "frozen"):
            add_campaign(workspace, name)
        freeze(workspace, "frozen")
        add_rule(
            workspace, "open", "at_least", "건성", "피부", str(PLACES // 2), workspace.home / "applicants.csv"
        )
        add_rule(workspace, "open", "at_most", "지성", "피부", str(PLACES // 10))
        importing = seconds(partial(import_sales, workspace, "frozen", [write_orders(workspace, "frozen")]))
        browser, hired = Browser(workspace, language="ko"), member_rows(workspace, "frozen")[0]["blog_id"]
        tabs = ("", "/applicants", "/offers", "/shortlist", "/rules", "/board", "/posts", "/report")
        pages = {
            f"{name} /campaign{tab}": partial(browser.get, f"/campaign{tab}", name=name)
            for name in ("open", "frozen")
            for tab in tabs
        }
        pages["/campaigns"] = partial(browser.get, "/campaigns")
        pages["/campaign/member"] = partial(browser.get, "/campaign/member", name="frozen", id=hired)
        # A server imports and compiles once, which it does here on a small campaign.
        for tab in tabs:
            browser.get(f"/campaign{tab}", name=sample.FROZEN_CAMPAIGN)
        gc.freeze()  # As the plugin does.
        worst = {name: max(seconds(page) for _ in range(REQUESTS)) for name, page in pages.items()}
        workbook = seconds(partial(browser.get, "/campaign/workbook.xlsx", name="frozen"))
        workspace.warehouse.engine.dispose()
    slowest = max(worst.values())
    each = ", ".join(
        f"{name} {worst[name] * 1000:.0f}" for name in sorted(worst, key=lambda name: -worst[name])
    )
    return [
        Measurement(
            "slowest campaign page, worst of 5; 5,000 applicants, 200 hired, 200,000 order lines",
            slowest,
            target=f"{TARGET_SECONDS} s",
            is_met=slowest <= TARGET_SECONDS,
            note=f"ms: {each}",
        ),
        Measurement("importing those order lines, and making their orders whole", importing),
        Measurement("that campaign's workbook", workbook),
    ]


def add_campaign(workspace: Workspace, name: str) -> None:
    """Each applicant has a real vetting's reasons and flags. Fees rise with the score."""
    dice, sheet = random.Random(0), workspace.home / "applicants.csv"
    scores = {f"blog{number}": round(dice.betavariate(2, 3), 4) for number in range(APPLICANTS)}
    fees = (
        f"{key},{round(score**2 * 40 * dice.lognormvariate(0, 0.3))}만원,{dice.choice(SKINS)}"
        for key, score in scores.items()
    )
    sheet.write_text("\n".join(["블로그,원고료,피부", *fees]))
    brief = {"budget": PLACES * 100_000, "places": PLACES, "product_cost": 25_000, "starts_on": FIRST_DAY}
    create_campaign(workspace, name, product=sample.PRODUCT, shop_url="shop.example/1", **brief)
    load_applicants(workspace, name, sheet)
    with workspace.warehouse.write() as connection:
        vetted = stored_applicants(connection, find_campaign(connection, sample.OPEN_CAMPAIGN))
        models = [row["vetting"] for row in vetted if row["vetting"]]
        found = {
            key: {"state": "accepted", "vetted_at": now(), "vetting": dice.choice(models) | {"score": score}}
            for key, score in scores.items()
        }
        find_campaign(connection, name).note_on_applicants(connection, found)


def write_orders(workspace: Workspace, name: str) -> Path:
    """Half by a hired blogger's link, a fifth by coupon, a tenth by any applicant's tag, the rest by none."""
    dice, path = random.Random(0), workspace.home / "orders.csv"
    hired = [row for row in member_rows(workspace, name) if row["role"] == "hired"]
    code = str(hired[0]["link"]).rpartition("=")[2].partition("_")[0]
    rows = ["주문번호,상품주문번호,결제일,utm_content,쿠폰코드,주문상태,결제금액"]
    while len(rows) <= LINES:
        seller, order = dice.choice(hired), 2025_0000_0000_0000 + len(rows)
        claims = (
            f"{code}_{seller['blog_id']},",
            f",{seller['coupon']}",
            f"{code}_blog{dice.randrange(APPLICANTS)},",
            ",",
        )
        [claim], day = dice.choices(claims, (5, 2, 1, 2)), FIRST_DAY + timedelta(dice.randrange(DAYS))
        for line in range(dice.choice((1, 1, 2))):
            status = "취소완료" if dice.random() < 0.05 else "구매확정"
            rows.append(f"{order},{order}{line},{day},{claim},{status},{dice.choice((19_900, 24_000))}")
    path.write_text("\n".join(rows[: LINES + 1]))
    return path
