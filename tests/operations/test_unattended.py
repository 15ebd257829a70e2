import os
import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ipsomun.demo.workspace import keep_blogs, practising
from ipsomun.scheduling.environment import password_file
from ipsomun.scheduling.server import free_port
from ipsomun.workspace import SQLITE_FILE, Workspace
from tests.warehouse.samples import fill

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


@pytest.fixture
def on_sqlite(monkeypatch):
    monkeypatch.delenv("IPSOMUN_WAREHOUSE_URL", raising=False)


@pytest.mark.usefixtures("on_sqlite")
def test_the_manuals_cron_lines_back_up_the_real_warehouse(home, tmp_path):
    fill(Workspace.open(), "kim")
    crontab = re.search(r"```cron\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    crontab = crontab.replace("/var/lib/ipsomun", str(home)).replace("/opt/ipsomun/.venv", sys.prefix)
    (service_file := tmp_path / "ipsomun.env").write_text("IPSOMUN_RETENTION__BACKUPS=1\n")
    crontab = crontab.replace("/etc/ipsomun.env", str(service_file))
    setting, *jobs = crontab.splitlines()
    environment = dict([setting.split("=")], PATH=os.defpath)
    for job in [*jobs, jobs[-1]]:
        subprocess.run(job.split(maxsplit=5)[5], shell=True, check=True, env=environment, cwd=tmp_path)
    [backup] = (home / "backups").iterdir()
    assert "kim의 우산".encode() in backup.read_bytes()


@pytest.mark.usefixtures("on_sqlite")
@pytest.mark.parametrize("command", ["backup", "status --check", "forget kim"])
def test_no_empty_workspace_is_made_to_be_backed_up_or_called_healthy(home, cli, command):
    ran = cli(*command.split())
    assert (ran.code, "IPSOMUN_HOME" in ran.err, home.exists()) == (1, True, False)


@pytest.mark.usefixtures("on_sqlite")
def test_the_warehouse_is_private_in_a_folder_that_is_not(home):
    home.mkdir(0o755)
    fill(Workspace.open(), "kim")
    (home / SQLITE_FILE).chmod(0o644)
    Workspace.open()
    files = [home / f"{SQLITE_FILE}{end}" for end in ("", "-wal", "-shm")]
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.usefixtures("database")
def test_endless_names_are_cut_and_break_no_refresh(cli, tmp_path):
    name = "".join(chr(0xAC00 + number * 7919 % 11172) for number in range(1_200))
    marks = "\u0301\u0316" * 200_000
    rows = [f"{name}{end},{name},{name},5,좋아요" for end in "12"] + [f"a{marks},우산,가온,4,b{marks}"]
    (path := tmp_path / "reviews.csv").write_text("\n".join(["작성자,상품명,브랜드,별점,리뷰내용", *rows]))
    assert cli("import", "reviews", path, "--format", "jsonl").rows[0]["added"] == 3
    users = [row["user"] for row in cli("consumers", "users", "--format", "jsonl").rows]
    assert len(set(users)) == 3
    assert max(map(len, users)) < 600


def test_the_demos_site_has_its_campaigns_posts_when_it_is_served_again(home):
    with practising(home) as (_, site):
        post = site.add_post("madeup_001", product=site.products[0].name, links=["https://shop.example/1"])
        keep_blogs(home, site)
    with practising(home, is_resumed=True) as (_, later):
        assert later.blogs["madeup_001"].posts[post.log_no] == post


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ('{\n"admin": "hunter2"\n"viewer": "hunter2"}', "line 3"),
        ('{"admin": 1234}', "cannot be read"),
        ('{"admin": "hunter2", "viewr": "hunter2"}', "no password for viewer"),
    ],
)
def test_a_typo_in_the_passwords_is_an_alarm_and_stops_a_start(workspace, cli, written, named):
    password_file(workspace).write_text(written)
    status, up = cli("status", "--check", "--format", "jsonl"), cli("up", "--port", free_port())
    assert (status.code, up.code) == (1, 1)
    for said in (status.out, up.err):
        assert named in said
        assert "hunter2" not in said
