"""Real servers on real sockets, on this process's reactor under pytest-twisted."""

import logging
from contextlib import ExitStack

import pytest
import pytest_twisted
from twisted.logger import STDLibLogObserver, globalLogPublisher

from tests.net.hosts import Hosts


@pytest.fixture
def hosts(tmp_path, caplog):
    """An exception in the reactor is only logged, so any logged error fails the test."""
    observer, hosts = STDLibLogObserver(), Hosts(tmp_path)
    globalLogPublisher.addObserver(observer)
    yield hosts
    pytest_twisted.blockon(hosts.close())
    globalLogPublisher.removeObserver(observer)
    logged = caplog.get_records("call") + caplog.records
    assert not [it.getMessage() for it in logged if it.levelno >= logging.ERROR]


@pytest.fixture
def stack(hosts):
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def parlor(hosts):
    return hosts.open()
