import pytest
from app_support import FakeTime

from demine.table.table import Table


@pytest.fixture
def now():
    return FakeTime()


@pytest.fixture
def open_table(now):
    """Opens tables on the test's clock, and closes those that the test leaves open."""
    tables = []

    def opened(settings=None):
        tables.append(Table(settings, now_ns=now))
        return tables[-1]

    yield opened
    for table in tables:
        table.close()
