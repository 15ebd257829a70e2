"""The one way from a command to `research/`, which a checkout holds and the wheel does not."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

from ipsomun.errors import UserError

CHECKOUT = Path(__file__).parents[2]


def research_module(name: str) -> ModuleType:
    """Such as `models.comment`. Call it only when the user has given a corpus folder."""
    # Among installed packages, a `research` would be someone else's.
    if not ((CHECKOUT / "pyproject.toml").is_file() and (CHECKOUT / "research").is_dir()):
        raise UserError("models.needs_checkout")
    if str(CHECKOUT) not in sys.path:
        sys.path.append(str(CHECKOUT))
    return importlib.import_module(f"research.{name}")
