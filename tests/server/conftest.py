import logging

import pytest

from tests.server.rig import Rig


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_faults(caplog):
    """The server outlives its faults, so only its log shows them. `caplog.clear()` expects one."""
    yield
    assert not [it.getMessage() for it in caplog.get_records("call") if it.levelno >= logging.ERROR]
