import pytest

from tests.weighin.station_rig import ROSTER, Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def rostered(table):
    table.do("load_roster", side="home", figures=ROSTER)
    table.hold("0.00")
    return table
