import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_MODULES = 18


def test_no_folder_is_crowded():
    tops = ("ipsomun", "crawlers", "scoring", "research", "tests", "benchmarks")
    sizes = Counter(path.parent for top in tops for path in (ROOT / top).rglob("*.py"))
    assert {folder.name: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_starting_a_command_loads_no_heavy_library():
    script = "import sys, ipsomun.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"sqlalchemy", "numpy", "pydantic", "scrapy", "airflow"} & set(loaded.stdout.split())
