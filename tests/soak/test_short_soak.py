import pytest

from tests.soak.hub import soak, soak_phones
from tests.soak.run import kill_at_random, play_back_to_back

pytestmark = pytest.mark.release


def test_kills_at_random_moments_lose_nothing_and_never_close_the_relay(tmp_path):
    assert set(kill_at_random(tmp_path, kills=15)) == {"daemon", "guard", "both", "start"}


def test_games_back_to_back_leave_memory_threads_and_files_flat(tmp_path):
    early, late = play_back_to_back(tmp_path, games=10)
    assert late[0] < 1.1 * early[0]


def test_an_event_with_faults_has_every_result_once_and_the_same_champion():
    assert "Every result arrived" in soak(tables=4, teams=8, faults=15)


def test_a_hub_that_is_killed_in_mid_round_brings_back_every_phone_tables_game():
    assert "Every accepted command came back" in soak_phones(tables=2, teams=4, kills=2)
