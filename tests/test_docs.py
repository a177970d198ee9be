"""The manual and the deployment files say what the code does."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docs.make_reference import PAGES, refreshed
from president.engine.record import read_record, report
from president.engine.toml import read_toml
from president.server.config import Config, config_from
from president.server.limits import Limits

ROOT = Path(__file__).parents[1]


def text(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_reference_tables_are_current(page):
    assert text(page) == refreshed(text(page)), "run python docs/make_reference.py"


def test_the_sample_record_gets_the_sample_report():
    record, expected = re.findall(r"```json\n(.*?)```", text("docs/records.md"), re.DOTALL)
    assert report(read_record(record)) == json.loads(expected)


def test_every_error_code_and_limit_is_in_the_manual():
    folders = "engine", "protocol", "server"
    source = "".join(text(path) for it in folders for path in (ROOT / it).rglob("*.py"))
    codes = set(re.findall(r'(?:Illegal\(|Refused\(|Malformed\(|"refused",)\s*"([\w-]+)"', source))
    manual = text("docs/protocol.md") + text("docs/records.md") + text("docs/hosting.md")
    assert len(codes) > 40
    assert [it for it in [*codes, *Limits.__struct_fields__] if f"`{it}`" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]


MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", text(page), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", prose):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


def test_the_source_files_that_the_manual_names_exist():
    folders = "engine", "protocol", "server", "client", "president", "tests", "examples"
    files = [path.as_posix() for it in folders for path in (ROOT / it).rglob("*.*")]
    named = re.findall(r"`(\w+/[\w/]+\.(?:py|js))`", "".join(map(text, MANUAL)))
    assert len(named) > 15
    assert [it for it in named if not any(file.endswith(f"/{it}") for file in files)] == []


def test_the_sample_config_is_the_defaults_and_names_every_setting():
    sample = text("deploy/server.toml")
    assert config_from(read_toml(sample.encode())) == Config()
    assert all(
        re.search(rf"^(# |\[)?{it}\b", sample, re.MULTILINE) for it in Config.__struct_fields__
    )


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "president.service"
    installed = "/opt/president/bin/president"
    unit.write_text(text("deploy/president.service").replace(installed, sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0 and unit.name not in result.stderr
