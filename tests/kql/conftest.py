from contextlib import closing

import pytest

from lab.kql.desk import Desk


@pytest.fixture(scope="package")
def desk():
    desk = Desk()
    with closing(desk.worker):
        yield desk
