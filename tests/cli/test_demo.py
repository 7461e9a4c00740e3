import subprocess

import pytest

from tests.running import COMPANION, companion

pytestmark = pytest.mark.release


def test_the_tournament_is_played_to_its_final():
    done = companion("demo", "--tournament", "--once", "--port", "0")
    assert (done.returncode, done.stderr) == (0, "")
    assert "the semifinals begin.\nFinal: " in done.stdout


def test_a_tournament_is_played_on_tables_and_a_broker(tmp_path):
    done = companion("demo", "--tables", 4, "--once", "--port", 0, env={"TMPDIR": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")
    assert "Table 4: http" in done.stdout and "\nChampion: " in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_demo_ends_with_a_replay_and_a_film_and_keeps_nothing(tmp_path):
    done = subprocess.run(
        [*COMPANION, "demo", "--once", "--port", "0"],
        env={"HOME": str(tmp_path), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Final: Harbor Gulls 10, Iron Foxes 8.\nThe scoreboard replays" in done.stdout
    assert done.stdout.endswith("#film\n")
    assert list(tmp_path.iterdir()) == []
