"""Airflow's configuration for one machine: LocalExecutor, SQLite, and one port on loopback."""

import json
import os
import secrets
import sys
from pathlib import Path
from urllib.parse import urlsplit

import ipsomun
from ipsomun.operations.passwords import USERS, password_path
from ipsomun.workspace import Workspace

HOST = "127.0.0.1"
AIRFLOW = (sys.executable, "-m", "airflow")
AUTH_MANAGER = "ipsomun.scheduling.sign_in.PasswordBoundAuthManager"


def bundled_folder(name: str) -> Path:
    """`dags` or `plugins`: inside an installed wheel, or at the top of a checkout."""
    package = Path(ipsomun.__file__).parent
    return package / "bundled" / name if (package / "bundled" / name).is_dir() else package.parent / name


def password_file(workspace: Workspace) -> Path:
    """Made here, because Airflow prints the passwords that it makes itself into its log."""
    path = password_path(workspace.folder("airflow").parent)
    if not path.exists():
        path.touch(mode=0o600)
    if not path.read_bytes():
        path.write_text(json.dumps({user: secrets.token_urlsafe(12) for user in USERS}, indent=1))
    return path


def public_address() -> str:
    """Empty unless a reverse proxy stands in front."""
    return os.environ.get("AIRFLOW__API__BASE_URL", "").rstrip("/")


def own_address(port: int) -> str:
    """A path in the public address moves sign-in and the API that tasks call, on loopback too."""
    return f"http://{HOST}:{port}{urlsplit(public_address()).path}"


def airflow_environment(workspace: Workspace, port: int) -> dict[str, str]:
    """The process environment for Airflow. A user's own AIRFLOW__ variables can change only the tuning."""
    home = workspace.folder("airflow")
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    tuning: dict[str, object] = {
        "CORE__PARALLELISM": max(workspace.settings.analysis.shards + 1, 3),
        "SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME": 0.2,
        "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": 600,
        "API__WORKERS": 1,
    }
    fixed = {
        "CORE__EXECUTOR": "LocalExecutor",
        "CORE__LOAD_EXAMPLES": False,
        "CORE__DAGS_FOLDER": bundled_folder("dags"),
        "CORE__PLUGINS_FOLDER": bundled_folder("plugins"),
        "CORE__AUTH_MANAGER": AUTH_MANAGER,
        "CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": False,
        "CORE__SIMPLE_AUTH_MANAGER_USERS": ",".join(f"{user}:{role}" for user, role in USERS.items()),
        "CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": password_file(workspace),
        "CORE__EXECUTION_API_SERVER_URL": f"{own_address(port)}/execution/",
        "DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{home / 'airflow.db'}",
        "LOGGING__BASE_LOG_FOLDER": home / "logs",
        "API__HOST": HOST,
        "API__PORT": port,
    }
    return {
        **_variables(tuning),
        **os.environ,
        **_variables(fixed),
        "AIRFLOW_HOME": str(home),
        "AIRFLOW_CONFIG": str(home / "airflow.cfg"),
        "IPSOMUN_HOME": str(workspace.home),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]),
        # Clients read the lower-case name first.
        **dict.fromkeys(("no_proxy", "NO_PROXY"), f"{HOST},{exempt}" if exempt else HOST),
    }


def _variables(options: dict[str, object]) -> dict[str, str]:
    return {f"AIRFLOW__{name}": str(value) for name, value in options.items()}
