"""Run by `make test-engines`."""

import pytest

from tests.support.engines import Tab, firefox, webkit
from tests.support.server import Server
from tests.support.student import LAPTOP, SHORT_PHONE


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session", params=[firefox, webkit])
def engine(request):
    return request.param


def open_tab(engine, server, folder, size):
    with engine(folder, **size) as driver:
        tab = Tab(driver, server.local)
        tab.until(lambda: driver.execute_script("return innerWidth") == size["width"], "the window's size")
        yield tab


@pytest.fixture(scope="session")
def handset(engine, server, tmp_path_factory):
    yield from open_tab(engine, server, tmp_path_factory.mktemp("phone"), SHORT_PHONE)


@pytest.fixture
def phone(handset):
    """A browser is slow to start, so the same one is handed on with no cookies."""
    handset.open("/glossary")
    handset.driver.delete_all_cookies()
    return handset


@pytest.fixture
def laptop(engine, server, tmp_path):
    yield from open_tab(engine, server, tmp_path, LAPTOP)
