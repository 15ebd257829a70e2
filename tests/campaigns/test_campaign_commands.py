from datetime import timedelta
from io import BytesIO

import openpyxl
import pytest

from ipsomun.campaigns.posts.checking import check_campaigns
from ipsomun.campaigns.workbooks import campaign_workbook
from ipsomun.demo.site.practice import practice_site
from ipsomun.workspace import Workspace
from tests.refusals import korean_page

CREATE = ("campaign", "create", "봄", "--product", "캡슐 세제", "--budget", "20만원", "--places", 3)
MISSION = ("--min-photos", 2, "--min-characters", 20, "--body-keywords", 1, "--retention-days", 5)
REVIEW = "캡슐 세제를 2주 동안 써 보았습니다.\n찬물에도 잘 녹고 향이 오래 갑니다."


@pytest.fixture
def site(monkeypatch):
    with practice_site(bloggers=0) as practice:
        for name, value in practice.environment.items():
            monkeypatch.setenv(name, value)
        for number in range(5):
            practice.add_blogger(f"blog{number}", posts=2, product="캡슐 세제").daily_visitors = 300 * (
                number + 1
            )
        yield practice


@pytest.fixture
def run(cli):
    def rows_by_blog(command, *arguments):
        rows = cli("campaign", command, "봄", *arguments, "--format", "jsonl").rows
        return {row.get("blog_id"): row for row in rows}

    return rows_by_blog


def test_from_the_sheet_to_the_workbook(site, cli, run, tmp_path):
    assert cli(*CREATE, *MISSION, "--deadline", site.now.date(), "--shop-url", "example.com/p").code == 0
    site.add_blogger("empty", posts=0)
    sheet = tmp_path / "신청자.csv"
    sheet.write_text("블로그,원고료\nnobody,\nempty,\n" + "".join(f"blog{n},5만원\n" for n in range(5)))

    vetted = run("applicants", sheet)
    assert [row["state"] for row in vetted.values()] == ["missing", "no_posts", *["accepted"] * 5]
    assert vetted["blog4"]["daily_visitors"] == pytest.approx(1500, rel=0.2)
    assert openpyxl.load_workbook(tmp_path / "신청자-vetted.xlsx").active["D2"].value == "없는 블로그"
    assert cli("rank", "캡슐 세제").code != 0, "vetting publishes no ranking"

    cli("campaign", "pin", "봄", "blog0")
    before = run("shortlist")
    chosen = [blog_id for blog_id, row in before.items() if row["decision"] == "chosen"]
    reserve = next(blog_id for blog_id, row in before.items() if row["decision"] == "reserve")
    assert len(chosen) == 3
    assert "blog0" in chosen
    run("freeze")
    assert {key: row["why"] for key, row in run("shortlist").items()} == {
        key: row["why"] for key, row in before.items()
    }
    assert "keep their product cost" in cli("campaign", "edit", "봄", "--shipping-cost", "3천원").err
    assert cli("campaign", "drop", "봄", chosen[0]).out.strip() == reserve
    links = {blog_id: row["link"] for blog_id, row in run("links").items() if row["role"] == "hired"}
    assert list(links) == [reserve, *chosen[1:]]

    good, careless, silent = links
    told = {"title": "=캡슐 세제 후기", "text": REVIEW, "sponsorship": "text", "photos": 2}
    post = site.add_post(good, links=[links[good]], is_disclosed_at_start=True, **told)
    site.add_post(careless, links=[links[good]], **told | {"sponsorship": None})
    checked = run("check")
    assert [checked[blog_id]["state"] for blog_id in links] == ["live", "needs_fix", "not_yet"]
    posts = openpyxl.load_workbook(BytesIO(campaign_workbook(Workspace.open(), "봄", korean_page)))
    assert any(
        str(cell.value).startswith("본문 첫 부분(") for sheet in posts for row in sheet for cell in row
    )
    assert checked[good]["post_url"] == post.url
    assert links[careless] in checked[careless]["request"]
    assert "[광고]" in checked[careless]["request"]
    cli("campaign", "disclosure", "봄", careless, "--adequate")
    assert "[광고]" not in run("check", "--no-crawl")[careless]["request"]

    site.delete_post(good, post.log_no)
    site.advance_day()
    workspace = Workspace.open()
    assert check_campaigns(workspace, now=site.now) == {"removed": 1, "needs_fix": 1, "late": 1}
    assert check_campaigns(workspace, now=site.now + timedelta(days=90)) == {}
    history = cli("campaign", "history", "봄", good, "--format", "jsonl").rows
    assert [(row["state"], "찬물" in (row["text"] or "")) for row in history] == [
        ("live", True),
        ("removed", False),
    ]
    assert history[0]["disclosure_evidence"].startswith("Words at the start")
    in_korean = cli("campaign", "history", "봄", good, "--language", "ko", "--format", "jsonl").rows
    assert in_korean[0]["disclosure_evidence"].startswith("본문 첫 부분")

    export = tmp_path / "sales.csv"
    export.write_text(f"landing page,sessions,purchases,revenue\n{links[careless]},200,10,300000\n")
    assert run("sales", export)[None]["added"] == 1
    results = run("report", "--out", tmp_path / "report.xlsx")
    assert (results[careless]["roas"], results[careless]["cost_per_order"], results[silent]["orders"]) == (
        6,
        5000,
        None,
    )
    workbook = openpyxl.load_workbook(tmp_path / "report.xlsx")
    summary = {row[0].value: row[1] for row in workbook["요약"]}
    assert (summary["ROAS"].value, summary["비용"].value) == (2, 150_000)
    assert "₩" in summary["비용"].number_format
    cells = [cell for sheet in workbook for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=캡슐 세제 후기"} == {"s"}


def test_a_persons_correction_of_a_verdict_holds_in_checks(site, cli, run, tmp_path):
    cli(*CREATE, *MISSION, "--starts-on", site.now.date())
    (tmp_path / "list.csv").write_text("blog0\nblog1\n")
    run("applicants", tmp_path / "list.csv", "--no-crawl")
    cli("campaign", "pin", "봄", "blog0", "blog1")
    run("freeze")
    told = {"title": "캡슐 세제 후기", "text": REVIEW, "photos": 2, "is_disclosed_at_start": True}
    disclosed = site.add_post("blog0", sponsorship="text", **told)
    silent = site.add_post("blog1", sponsorship=None, **told)
    assert [row["state"] for row in run("check").values()] == ["live", "needs_fix"]

    assert cli("correct", "post", disclosed.url, "self_paid").code == 0
    assert cli("correct", "post", silent.url, "sponsored").code == 0
    checked = run("check", "--no-crawl")
    assert [row["state"] for row in checked.values()] == ["needs_fix", "needs_review"]
    assert "It says that the blogger paid for the product." in checked["blog0"]["findings"]


def test_a_site_that_bars_us_is_not_a_missing_blog_or_a_late_post(site, cli, run, tmp_path):
    site.robots |= dict.fromkeys(("blog.naver.com", "m.blog.naver.com"), "User-agent: *\nDisallow: /\n")
    cli(*CREATE, "--starts-on", "2025.3.1", "--deadline", "2025년 3월 9일")
    (tmp_path / "list.csv").write_text("blog0\n")
    assert run("applicants", tmp_path / "list.csv")["blog0"]["state"] == "unreachable"
    cli("campaign", "pin", "봄", "blog0")
    run("freeze")
    assert run("check")["blog0"]["state"] == "could_not_check"


def test_a_brief_is_edited_field_by_field(cli, run):
    cli(*CREATE, "--keyword", "세제, 빨래", "--min-photos", 3, "--map")
    [edited] = run("edit", "--budget", "1,500,000", "--min-photos", "").values()
    kept = [edited[field] for field in ("budget", "min_photos", "keywords", "needs_map")]
    assert kept == [1_500_000, 15, ["세제", "빨래"], True]
    assert cli("campaign", "remove", "봄", "--yes").code == 0
    assert cli("campaign", "list", "--format", "jsonl").rows == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (CREATE[1:], "exists"),
        (("create", "여름", "--product", "우산"), "--budget, --places"),
        (("edit", "봄", "--budget", "많이"), "Check “Budget”"),
        (("edit", "봄", "--places", 0), "Check “Places”. It must be at least 1."),
        (("edit", "봄", "--deadline", "2001-01-01"), "before the start"),
        (("edit", "봄", "--shop-url", "javascript:alert(1)"), "Check “Product page”"),
        (("shortlist", "봉"), "Did you mean 봄?"),
        (("applicants", "봄", "absent.xlsx"), "absent.xlsx"),
        (("pin", "봄", "nobody"), "not in the applicants"),
        (("freeze", "봄"), "Nobody is on the shortlist"),
        (("check", "봄"), "not frozen"),
        (("report", "봄"), "Nobody is hired"),
    ],
)
def test_a_mistake_gets_its_cause(cli, arguments, message):
    cli(*CREATE)
    ran = cli("campaign", *arguments)
    assert ran.code == 1
    assert message in ran.err
