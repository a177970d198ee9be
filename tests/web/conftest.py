import pytest

from tests.processes import serving
from tests.web.browser import CHROMIUM, Guest, chromium
from tests.web.inspection import checker


# Playwright keeps an event loop running in this thread, so it must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def parlor(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("parlor") / "data", web=True) as server:
        yield server


@pytest.fixture
def guest(browser, parlor):
    """Makes guests. The test fails if any of their pages logs an error."""
    made = []

    def make(size="desktop", url=parlor.url, kind=Guest, **options):
        made.append(kind(browser, url, size, **{"reduced_motion": "reduce"} | options))
        return made[-1]

    yield make
    errors = [error for it in made for error in it.errors]
    for it in made:
        it.context.close()
    assert not errors


@pytest.fixture
def check():
    yield from checker()
