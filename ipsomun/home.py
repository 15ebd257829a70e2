"""Where the workspace is."""

import os
from pathlib import Path

SETTINGS_FILE = "ipsomun.toml"
PREFIX = "IPSOMUN_"


def home_folder() -> Path:
    return Path(os.environ.get(f"{PREFIX}HOME") or "ipsomun-data").expanduser().resolve()
