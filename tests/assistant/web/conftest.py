import pytest

from tests.rig.phones import PHONE, browser
from tests.rig.served import Served


@pytest.fixture
def serve(tmp_path):
    """Seats players at a table that serves phones. With `ready_made` they get the ready-made sheets."""
    tables = []

    def serve(players="", game="macguffin", ready_made=False, **options):
        while tables:
            tables.pop().close()
        tables.append(Served(tmp_path, game if players else None, players.split(), **options))
        if ready_made:
            tables[-1].deal_sheets()
        return tables[-1]

    yield serve
    for table in tables:
        table.close()


@pytest.fixture(scope="module")
def chromium():
    with browser() as phones:
        yield phones


@pytest.fixture
def phone(chromium, serve):
    yield lambda table, seat=None, size=PHONE: chromium(table.url, table.code, seat, size, table)
    chromium.put_away()
