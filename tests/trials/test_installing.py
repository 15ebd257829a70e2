"""Installed outside the checkout, with the versions that the ranges resolve to."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from ipsomun.scheduling.server import free_port

pytestmark = pytest.mark.trial

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]


def test_the_demo_works_from_the_wheel_and_up_from_git(tmp_path, home):
    subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    install = [*UV, "pip", "install", "--python", tmp_path / "venv", "--reinstall-package", "ipsomun"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, cwd=tmp_path)
    ipsomun = tmp_path / "venv/bin/ipsomun"
    place = {"cwd": tmp_path, "text": True, "stdout": subprocess.PIPE, "env": os.environ | {"PYTHONPATH": ""}}

    assert "pcr_score" in subprocess.run([ipsomun, "demo"], check=True, **place).stdout

    subprocess.run([*install, f"git+{ROOT.as_uri()}"], check=True, cwd=tmp_path)
    assert "vcs_info" in next(tmp_path.glob("venv/lib/*/site-packages/ipsomun-*/direct_url.json")).read_text()
    port = free_port()
    with subprocess.Popen([ipsomun, "up", "--port", str(port)], **place) as up:
        try:
            assert f":{port}/ipsomun/" in up.stdout.readline()
            account = {
                "username": "admin",
                "password": json.loads((home / "airflow/passwords.json").read_text())["admin"],
            }
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http:
                token = http.post("/auth/token", json=account).json()["access_token"]
                page = http.get(
                    "/ipsomun/", headers={"Authorization": f"Bearer {token}"}, follow_redirects=True
                )
            assert (page.status_code, "/ipsomun/static/" in page.text) == (200, True)
        finally:
            up.terminate()
    assert up.returncode == 0
