import os
import signal

import pytest
from hypothesis import settings

from tests.processes import serving
from tests.seeded import SEED, seed_deals

os.environ["PRESIDENT_SSH"] = "0"
# A suite run in the background ignores Ctrl-C, and would hand that on to every process it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
seed_deals()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no process that it starts, sees the files of whoever runs it."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(folder / name.split("_")[1].lower()))
    for name in ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("PRESIDENT_LANG", "en")
    monkeypatch.setenv("PRESIDENT_DISCOVERY", "0")
    return folder


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data") as process:
        yield process


def seed_of(item):
    return f"{item.nodeid} --seed={item.config.getoption('seed')}"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    os.environ[SEED] = seed_of(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        report.sections.append(("The same deals again", f"pytest {seed_of(item)}"))
    return report


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="other deals, for every test's servers")
    parser.addoption("--kills", type=int, default=8, help="times to kill the server under load")
    parser.addoption("--soak", type=int, default=200, help="matches in the soak test")
    parser.addoption("--evenings", type=int, default=40, help="runs of the state machine")
    parser.addoption(
        "--other-browsers", action="store_true", help="play a round in Firefox and WebKit"
    )
    parser.addoption("--whole-nights", action="store_true", help="the page's longest evenings")
    parser.addoption("--last-release", action="store_true", help="play its clients at this server")
    parser.addoption("--wine", metavar="DIR", help="run on Windows' Python, set up in this folder")
