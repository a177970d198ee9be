"""Real Windows Python under Wine, from the script `shared/windows-python` beside the checkout."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests import seeded

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT.parent / "shared" / "windows-python"
# Wine 8 aborts in these. `platform` and `shutil` do without them.
WITHOUT_WHAT_WINE_LACKS = "import _winapi, sys; del _winapi.CopyFile2; sys.modules['_wmi'] = None"


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder):
        if not (folder / "env.sh").exists():
            if not SCRIPT.exists():
                pytest.skip(f"{SCRIPT} is not there to set Wine up")
            subprocess.run(["bash", SCRIPT, folder, ROOT], check=True)
        self.folder, self._python = folder, folder / "win64"
        self._site = self._python / "Lib" / "site-packages"
        (self._site / "sitecustomize.py").write_text(WITHOUT_WHAT_WINE_LACKS)
        self._install_what_is_missing()

    def options(self):
        """For `run` and `running`. They give pipes, and Wine fails on standard error in a file."""
        script = ["bash", "-c", '. "$0" && env -0', self.folder / "env.sh"]
        lines = os.fsdecode(subprocess.check_output(script)).split("\0")
        environment = dict(line.split("=", 1) for line in lines if line)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling is slow here.
        environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"  # Wine's own lacks what NumPy needs.
        program = [environment["WINELOADER"], self._python / "python.exe", seeded.__file__]
        return {"program": program, "env": environment | {"PYTHONPATH": on_windows(ROOT)}}

    def share(self, folder):
        """Its name as a network folder."""
        link = self.folder / "prefix" / "dosdevices" / "unc" / "school" / "share"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)
        return r"\\school\share"

    def _install_what_is_missing(self):
        """pip reads markers for the system that it runs on, so it leaves out what Windows needs."""
        there = {canonicalize_name(it.name) for it in distributions(path=[str(self._site)])}
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        missing = [
            f"{need.name}{need.specifier}"
            for need in map(Requirement, project["dependencies"])
            if canonicalize_name(need.name) not in there
            and (not need.marker or need.marker.evaluate({"sys_platform": "win32"}))
        ]
        if missing:
            wheels = "--platform=win_amd64", "--python-version=3.14", "--only-binary=:all:"
            pip = sys.executable, "-m", "pip", "install", "--no-compile", "--target", self._site
            subprocess.run([*pip, *wheels, *missing], check=True)
