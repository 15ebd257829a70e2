"""The services of docker-compose.yaml, with its settings, as plain processes on loopback."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
import yaml

from ipsomun.scheduling.client import AirflowClient
from ipsomun.scheduling.server import free_port, running_services

ROOT = Path(__file__).parents[2]
SUB_PATH = "/marketing"


@dataclass
class Cluster:
    airflow: AirflowClient
    warehouse_url: str
    workers: dict
    secrets: dict


def compose_services(secrets, hosts):
    """The file with its variables filled in, and its host names and paths turned into this machine's."""
    text = (ROOT / "docker-compose.yaml").read_text()
    text = re.sub(r"\$\{(\w+)(?::[?-]([^}]*))?\}", lambda found: secrets.get(found[1], found[2]), text)
    for host, port in hosts.items():
        text = text.replace(host, f"127.0.0.1:{port}")
    return yaml.safe_load(text.replace("/opt/ipsomun", str(ROOT)))["services"]


@contextmanager
def running_cluster(folder, postgresql, variables):
    subprocess.run(["sh", ROOT / "scripts/make-secrets.sh", folder / ".env"], check=True)
    secrets = dict(line.split("=", 1) for line in (folder / ".env").read_text().splitlines())
    del secrets["HOST_UID"]
    redis_port, web_port = free_port(), free_port()
    hosts = {"postgres:5432": postgresql.port, "redis:6379": redis_port, "api-server:8080": web_port}
    services = compose_services(secrets, hosts)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(postgresql.programs), os.environ["PATH"]])

    def container(service, name):
        """A folder and an environment of its own."""
        (home := folder / name).mkdir()
        own = {"PATH": path, "IPSOMUN_HOME": str(home), "AIRFLOW_HOME": str(home / "airflow")}
        ports = {"AIRFLOW__API__HOST": "127.0.0.1", "AIRFLOW__API__PORT": str(web_port)}
        own["AIRFLOW__API__BASE_URL"] = f"http://127.0.0.1:{web_port}{SUB_PATH}"
        ports |= {"PGHOST": "127.0.0.1", "PGPORT": str(postgresql.port)}
        return os.environ | variables | services[service]["environment"] | own | ports, home

    def run_once(service, command):
        environment, home = container(service, service)
        with (home / "output.log").open("w") as log:
            subprocess.run(command, env=environment, cwd=home, check=True, stdout=log, stderr=log)

    def launch(service, name, *options):
        command = [*services[service]["entrypoint"], *services[service]["command"], *options]
        environment, home = container(service, name)
        running = stack.enter_context(running_services([], environment, home))
        with (home / "output.log").open("w") as log:
            running[name] = psutil.Popen(command, env=environment, cwd=home, stdout=log, stderr=log)
        return running[name]

    with ExitStack() as stack:
        loopback = ["--bind", "127.0.0.1", "--port", str(redis_port), "--dir", folder]
        redis = stack.enter_context(
            subprocess.Popen([*services["redis"]["command"], *loopback], stdout=subprocess.DEVNULL)
        )
        stack.callback(redis.terminate)
        run_once("postgres", ["sh", ROOT / "deploy/create-databases.sh"])
        run_once("prepare", services["prepare"]["command"])
        for service in ("api-server", "scheduler", "dag-processor", "cleaner"):
            launch(service, service)
        workers = {
            name: launch("worker", name, "--skip-serve-logs", "--celery-hostname", f"{name}@localhost")
            for name in ("worker-1", "worker-2")
        }
        airflow = AirflowClient(f"http://127.0.0.1:{web_port}{SUB_PATH}", secrets["ADMIN_PASSWORD"])
        health = f"http://127.0.0.1:{web_port}/api/v2/monitor/health"
        airflow.wait_until(lambda: httpx.get(health, trust_env=False).is_success, 300, "start")
        yield Cluster(airflow, services["worker"]["environment"]["IPSOMUN_WAREHOUSE_URL"], workers, secrets)
