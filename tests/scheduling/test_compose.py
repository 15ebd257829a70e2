import re
import subprocess
from pathlib import Path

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
    assert not set(made[0].values()) & set(made[1].values())
    assert set(made[0]) == set(re.findall(r"\$\{(\w+):\?", COMPOSE))
    assert not re.findall(r"\$\{\w*(?:PASSWORD|SECRET|KEY)\w*:?-", COMPOSE)
