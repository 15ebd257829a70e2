import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yaml").read_text()


def test_ports_are_on_loopback_and_every_lasting_service_has_a_health_check():
    for name, service in yaml.safe_load(COMPOSE)["services"].items():
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ())), name
        assert "healthcheck" in service or service["restart"] == "no", name


def test_every_secret_is_required_and_generated(tmp_path):
    made = []
    for name in ("first", "second"):
        subprocess.run(["sh", ROOT / "scripts/make-secrets.sh", tmp_path / name], check=True)
        made.append(dict(line.split("=", 1) for line in (tmp_path / name).read_text().splitlines()))
    owner = {each.pop("HOST_UID") for each in made}
    assert owner == {str((tmp_path / "ipsomun-files/backups").stat().st_uid)} != {"0"}
    assert not set(made[0].values()) & set(made[1].values())
    assert set(made[0]) == set(re.findall(r"\$\{(\w+):\?", COMPOSE))
    assert not re.findall(r"\$\{\w*(?:PASSWORD|SECRET|KEY)\w*:?-", COMPOSE)


def test_one_service_builds_the_image_and_no_other_pulls_it():
    ours = [each for each in yaml.safe_load(COMPOSE)["services"].values() if each["image"] == "ipsomun:local"]
    assert sorted(("build" in each, each["pull_policy"]) for each in ours) == [
        *[(False, "never")] * (len(ours) - 1),
        (True, "build"),
    ]


@pytest.mark.parametrize(
    ("address", "path"), [("", ""), ("https://a.example", ""), ("https://a.example:8/b/", "/b")]
)
def test_a_container_works_out_its_slots_and_its_way_to_the_api_server(address, path):
    given = {"WORKERS": "3", "AIRFLOW__CELERY__WORKER_CONCURRENCY": "2", "API_SERVER": "api-server:8080"}
    given |= {"AIRFLOW__API__BASE_URL": address, "NO_PROXY": ".inside", "PATH": os.environ["PATH"]}
    shown = subprocess.check_output(["sh", ROOT / "deploy/entrypoint.sh", "env"], env=given, text=True)
    assert set(shown.splitlines()) >= {
        "AIRFLOW__CORE__PARALLELISM=6",
        f"AIRFLOW__CORE__EXECUTION_API_SERVER_URL=http://api-server:8080{path}/execution/",
        "no_proxy=api-server,127.0.0.1,.inside",
    }
