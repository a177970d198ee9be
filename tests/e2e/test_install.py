"""Installed outside the checkout, the product is whole."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import run, serving

ROOT = Path(__file__).parents[2]
FOLDERS = ["engine", "protocol", "server", "client"]

pytestmark = pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a git checkout"
)


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_plays_a_match_when_installed(tmp_path, monkeypatch, source):
    pip, site = [sys.executable, "-m", "pip"], tmp_path / "site"
    bare = "--no-deps", "--no-build-isolation", "--no-index"
    # As on Windows, where the links in president/ become text files.
    call("git", "clone", "-c", "core.symlinks=false", ROOT, tmp_path / "clone")
    if source == "wheel":
        call(*pip, "wheel", *bare, "--wheel-dir", tmp_path, tmp_path / "clone")
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{(tmp_path / 'clone').as_uri()}"
    call(*pip, "install", *bare, "--target", site, package)

    for folder in FOLDERS:
        for path in (tmp_path / "clone" / folder).rglob("*.*"):
            installed = site / "president" / path.relative_to(tmp_path / "clone")
            is_for_checks = path.name == "tsconfig.json" or path.name.endswith(".d.ts")
            assert installed.exists() or is_for_checks

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    check = f"import president.engine as it; assert it.__file__.startswith({str(site)!r})"
    call(sys.executable, "-c", check)
    with serving(tmp_path / "data", web=True) as server:
        flags = "--server", server.address, "--count", 4, "--rounds", 2, "--matches", 1
        assert "won in 2 rounds" in run("bot", "expert", *flags).stdout
