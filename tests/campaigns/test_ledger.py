"""Three campaigns in two shops go through random events and overlapping exports, beside a plain ledger."""

from contextlib import nullcontext
from datetime import date, datetime, timedelta
from io import BytesIO
from itertools import count

import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Post
from ipsomun.campaigns.books import coupons, deliveries, fees, members
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.collecting.imports import import_files
from ipsomun.collecting.undo import undo_import
from ipsomun.errors import UserError
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import load_declarations
from tests.campaigns.ledger import BUDGET, FEE, GOODS, PLACES, Account, Export, Sale, results
from tests.web.hosting import Browser, parsed

SHOPS = {"봄": "one.example", "여름": "one.example", "가을": "two.example"}
BLOGGERS = ("alpha", "beta", "gamma", "delta")
FIRST_DAY = date(2025, 3, 1)
RUNS, STEPS = 5, 40
dice = st.randoms(use_true_random=True)


class Books(RuleBasedStateMachine):
    def __init__(self, workspace, folder, cli):
        super().__init__()
        self.workspace, self.path, self.cli = workspace, folder / "upload.csv", cli
        with workspace.warehouse.write() as connection:
            for table in reversed(load_declarations().sorted_tables):
                connection.execute(table.delete())
        self.accounts = {name: {blog_id: Account() for blog_id in BLOGGERS} for name in SHOPS}
        self.sales, self.cancelled, self.exports, self.codes = [], set(), {}, {}
        self.serial, self.numbers = count(5_001), {shop: count(1_001) for shop in SHOPS.values()}
        for name, shop in SHOPS.items():
            brief = {"product": "칼림바", "budget": BUDGET, "places": PLACES, "product_cost": GOODS}
            made = create_campaign(workspace, name, **brief, starts_on=FIRST_DAY, shop_url=f"{shop}/{name}")
            self.codes[name] = made.campaign.code
            load_applicants(workspace, name, self.file("블로그,원고료", [(each, FEE) for each in BLOGGERS]))
            self.freeze(name, BLOGGERS[:2])

    def file(self, header, rows, name="upload.csv"):
        path = self.path.with_name(name)
        path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
        return path

    def someone(self, dice, that):
        """A campaign, a blogger and their account. Where nobody fits, three Nones."""
        everyone = [(name, *pair) for name, accounts in self.accounts.items() for pair in accounts.items()]
        return dice.choice([each for each in everyone if that(each[2])] or [(None, None, None)])

    def cost(self, name):
        return sum(account.cost for account in self.accounts[name].values())

    def freeze(self, name, chosen):
        for blog_id, account in self.accounts[name].items():
            choose(self.workspace, name, blog_id, "pin" if blog_id in chosen else "ban")
            account.is_hired = blog_id in chosen
            account.was_hired |= account.is_hired
        members.freeze(self.workspace, name)

    @rule(dice=dice)
    def unfreeze_and_freeze(self, dice):
        name = dice.choice(list(SHOPS))
        is_too_late = any(each.post or each.is_shipped or each.paid for each in self.accounts[name].values())
        with refused_if(is_too_late):
            members.unfreeze(self.workspace, name)
            chosen = dice.sample(BLOGGERS, 2)
            for blog_id in chosen:
                fees.set_fees(self.workspace, name, {blog_id: str(FEE)})
                self.accounts[name][blog_id].fee = FEE
            self.freeze(name, chosen)

    @rule(dice=dice)
    def drop_or_hire(self, dice):
        name, blog_id, account = self.someone(dice, lambda _: True)
        if account.is_hired:
            members.drop_out(self.workspace, name, blog_id)
            account.is_hired = False
            return
        is_full = sum(each.is_hired for each in self.accounts[name].values()) == PLACES
        with refused_if(is_full or self.cost(name) - account.cost + account.fee + GOODS > BUDGET):
            members.hire(self.workspace, name, blog_id)
            account.is_hired = account.was_hired = True

    @rule(dice=dice)
    def agree_a_fee(self, dice):
        name, blog_id, account = self.someone(dice, lambda each: each.is_hired)
        fee = dice.choice((0, 20_000, 60_000, 100_000))
        if account:
            with refused_if(
                fee < account.paid or self.cost(name) - account.fee + fee > max(BUDGET, self.cost(name))
            ):
                fees.set_fees(self.workspace, name, {blog_id: str(fee)})
                account.fee = fee

    @rule(dice=dice)
    def upload_a_wrong_sheet(self, dice):
        name = dice.choice(list(SHOPS))
        sheet = self.file("블로그,원고료", [(each, "제품만") for each in dice.sample(BLOGGERS, 2)])
        loaded = load_applicants(self.workspace, name, sheet, replace=dice.random() < 0.5)
        assert shortlist(self.workspace, name).cost == self.cost(name)
        undo_import(self.workspace, loaded.report.import_id)

    @rule(dice=dice)
    def ship_pay_or_issue_a_coupon(self, dice):
        name, blog_id, account = self.someone(dice, lambda each: each.is_hired)
        if account and (step := dice.random()) < 0.2:
            deliveries.mark_shipped(self.workspace, name, [blog_id])
            account.is_shipped = True
        elif account and step < 0.4:
            deliveries.mark_paid(self.workspace, name, [blog_id])
            account.paid = account.fee
        elif account:
            account.coupons.append(f"C{next(self.serial)}")
            coupons.set_coupon(self.workspace, name, blog_id, account.coupons[-1])

    @rule(dice=dice)
    def post(self, dice):
        """With one campaign's link, though all are for one product. It may be deleted again."""
        name, blog_id, account = self.someone(dice, lambda each: each.is_hired and not each.post)
        if not account:
            return
        account.post, at = str(next(self.serial)), datetime(2025, 3, 2, tzinfo=SEOUL)
        link = f"https://{SHOPS[name]}/?utm_content={self.codes[name]}_{blog_id}"
        said = {"title": "칼림바 후기", "text": "칼림바", "links": [link], "posted_at": at, "observed_at": at}
        states = [Post(blog_id=blog_id, log_no=account.post, **said)]
        states += [Post(blog_id=blog_id, log_no=account.post, state="gone", observed_at=at + timedelta(1))]
        for record in states[: dice.randint(1, 2)]:
            store_records(self.workspace.warehouse, [record])
            check_campaigns(self.workspace, crawl=False, now=at)

    @rule(dice=dice)
    def sell_cancel_and_export(self, dice):
        for _ in range(dice.randint(1, 4)):
            self.sell(dice)
        if dice.random() < 0.4:
            undone = dice.choice(self.sales)
            self.cancelled |= {
                sale for sale in self.sales if (sale.shop, sale.order) == (undone.shop, undone.order)
            }
        self.export(dice)

    def sell(self, dice):
        """By link, by coupon, or by link with another blogger's coupon from the same shop."""
        name, blog_id, account = self.someone(dice, lambda each: each.was_hired)
        shop, tag, coupon = SHOPS[name], f"{self.codes[name]}_{blog_id}", ""
        others = [
            c for n in SHOPS if SHOPS[n] == shop for each in self.accounts[n].values() for c in each.coupons
        ]
        if account.coupons and dice.random() < 0.5:
            tag, coupon = "", dice.choice(account.coupons)
        elif others and dice.random() < 0.4:
            coupon = dice.choice(others)
        order, day = next(self.numbers[shop]), FIRST_DAY + timedelta(dice.randrange(5))
        for _ in range(dice.randint(1, 2)):
            won = dice.choice((10_000, 25_000))
            self.sales.append(Sale(shop, order, next(self.serial), day, won, name, blog_id, tag, coupon))

    @rule(dice=dice)
    def export(self, dice):
        """Lines are exported in any part. Files with no line numbers hold whole orders."""
        shop = dice.choice(list(self.numbers))
        layout = dice.choice(
            ("주문번호,상품주문번호", "상품주문번호" if shop == "one.example" else "주문번호,상품명")
        )
        orders = {sale.order for sale in self.sales if dice.random() < 0.6}
        listed = [sale for sale in self.sales if sale.shop == shop and sale.order in orders]
        listed = [sale for sale in listed if "상품명" in layout or dice.random() < 0.8]
        if not listed:
            return

        def row(sale, status):
            numbers = (sale.order, sale.line) if "," in layout else (sale.line,)
            return *numbers, sale.day, sale.tag, sale.coupon, status, sale.won

        rows = [row(sale, "취소완료" if sale in self.cancelled else "구매확정") for sale in listed]
        rows.append(row(Sale(**vars(listed[0]) | {"order": 9, "line": 99}), "미결제취소"))
        path = self.file(f"{layout},결제일,utm_content,쿠폰코드,주문상태,결제금액", rows)
        self.upload(dice, path, Export(listed, self.cancelled & set(listed), "," in layout))

    @rule(dice=dice)
    def export_clicks(self, dice):
        """For a day or for its whole week, which only the file's name tells."""
        name, blog_id, _ = self.someone(dice, lambda each: each.was_hired)
        first = dice.randrange(14)
        days = [
            FIRST_DAY + timedelta(n)
            for n in dice.choice(([first], range(first // 7 * 7, first // 7 * 7 + 7)))
        ]
        rows = [(f"{self.codes[name]}_{blog_id}", 10 * len(days))]
        path = self.file("nt_detail,유입수", rows, f"채널_{days[0]}_{days[-1]}.csv")
        self.upload(dice, path, Export(clicked={(name, blog_id, day) for day in days}))

    def upload(self, dice, path, export):
        """Into any campaign, or into none."""
        if name := dice.choice([None, *SHOPS]):
            [done] = import_sales(self.workspace, name, [path])[0].reports
        else:
            [done] = import_files(self.workspace, "outcomes", [path])
        self.exports[done.import_id] = export

    @rule(dice=dice)
    def undo(self, dice):
        if self.exports:
            undo_import(self.workspace, number := dice.choice(list(self.exports)))
            del self.exports[number]

    def expected(self, name):
        lines = {
            blog_id: (account.cost, *results(self.exports.values(), name, blog_id))
            for blog_id, account in self.accounts[name].items()
        }
        return {blog_id: line for blog_id, line in lines.items() if any(line)}

    @invariant()
    def nothing_is_lost_doubled_or_in_two_campaigns(self):
        for name, accounts in self.accounts.items():
            found = report(self.workspace, name)
            assert figures(found.rows) == self.expected(name)
            assert (found.totals["cost"] or 0) == self.cost(name)
            assert {row["reason"] for row in found.unmatched} <= {"elsewhere"}
            for row in found.rows:
                assert (row["post_url"] and row["post_url"].rpartition("/")[2]) == accounts[
                    row["blog_id"]
                ].post

    def teardown(self):
        """The page, the command and the workbook agree."""
        browser = Browser(self.workspace)
        for name in SHOPS:
            expected, out = self.expected(name), self.path.with_suffix(".xlsx")
            if not expected:
                continue
            ran = self.cli("campaign", "report", name, "--format", "jsonl", "--language", "en", "--out", out)
            assert figures(ran.rows) == expected
            header, *rows = openpyxl.load_workbook(BytesIO(out.read_bytes()))["Results"].values
            places = [header.index(each) for each in ("Blog id", "Cost", "Visits", "Orders", "Net revenue")]
            assert (
                figures(dict(zip(FIELDS, (row[p] for p in places), strict=True)) for row in rows) == expected
            )
            lines = parsed(browser.get("/campaign/report", name=name)).css("#results tbody tr")
            shown = [[line.css_first("a").text(), *map(number_in, line.css("td")[:4])] for line in lines]
            assert figures(dict(zip(FIELDS, row, strict=True)) for row in shown) == expected


FIELDS = ("blog_id", "cost", "clicks", "orders", "revenue")


def figures(rows):
    lines = {row["blog_id"]: tuple(row[name] or 0 for name in FIELDS[1:]) for row in rows}
    return {blog_id: line for blog_id, line in lines.items() if any(line)}


def number_in(cell):
    return int("".join(filter(str.isdigit, cell.text())) or 0)


def refused_if(is_wrong):
    return pytest.raises(UserError) if is_wrong else nullcontext()


def test_the_books_agree_with_a_plain_ledger(workspace, tmp_path, cli):
    quick = settings(
        max_examples=RUNS,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(0)(lambda: Books(workspace, tmp_path, cli)), settings=quick)
