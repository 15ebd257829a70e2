import subprocess
import sys

from ipsomun.scheduling.environment import airflow_environment, bundled_folder

LOAD = """
import runpy, sys
import airflow.configuration, airflow.plugins_manager
before = set(sys.modules)
runpy.run_path(sys.argv[1])
added = {name.split(".")[0] for name in set(sys.modules) - before}
print(*added - sys.stdlib_module_names, file=open(sys.argv[2], "w"))
"""


def test_the_plugin_costs_a_task_no_import(workspace, tmp_path):
    [plugin] = bundled_folder("plugins").glob("*.py")
    command = [sys.executable, "-c", LOAD, plugin, tmp_path / "imported"]
    subprocess.run(command, env=airflow_environment(workspace, 8080), check=True)
    assert (tmp_path / "imported").read_text().split() == []
