"""Airflow's real API server with our plugin and no scheduler, made ready in one process to save time."""

import os
import sys

import uvicorn

FAB_ROLES = {"admin": "Admin", "viewer": "Viewer", "nobody": "Public"}
PASSWORD = "only for tests"


def add_fab_users():
    from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder

    with get_application_builder() as builder:
        builder.sm.sync_roles()
        for name, role in FAB_ROLES.items():
            builder.sm.add_user(name, name, name, f"{name}@localhost", builder.sm.find_role(role), PASSWORD)


def main():
    from airflow.api_fastapi.app import create_app
    from airflow.utils.db import initdb

    initdb()
    if "Fab" in os.environ["AIRFLOW__CORE__AUTH_MANAGER"]:
        add_fab_users()
    uvicorn.run(create_app("core"), fd=int(sys.argv[1]), log_level="warning")


if __name__ == "__main__":
    main()
