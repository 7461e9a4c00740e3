"""With no box, the table follows what a page hears."""

from itertools import permutations

import pytest

from companion.base.errors import BadInput, Refusal
from companion.game.model.commands import Pause, Ready, Result, Snap, StartClocks, Undo
from companion.game.model.state import Phase
from companion.table.coach.calls import CoachCall, FromCoach
from companion.table.hearing import Heard
from tests.game.harness import AWAY, HOME
from tests.table.panel.rig import Rig

NOTICED_AFTER = 0.6


class Listener:
    """A page whose clock has nothing to do with the table's."""

    def __init__(self, table, name="laptop"):
        self.table, self.name, self.began, self.ended = table, name, None, None

    @property
    def now(self):
        return self.table.time + 1234.5

    def report(self, **fields):
        return Heard(self.name, self.now, self.began, self.ended, **fields)

    def listen(self, seconds=0.5):
        for _ in range(round(seconds * 10)):
            self.table.wait(0.1).do(self.report())
        return self

    def start(self):
        began = self.now
        self.listen(NOTICED_AFTER - 0.1)
        self.began, self.ended = began, None
        return self.listen(0.1)

    def stop(self):
        self.ended = self.now
        return self.listen(0.3)


@pytest.fixture
def kick():
    return Rig(has_box=False).to_kickoff().to_set()


def board(table):
    return table.view["board"]


def log(table):
    return [type(entry.command).__name__ for entry in table.snapshot.game.history.log]


def test_a_run_shows_in_the_state_and_changes_nothing_in_the_game():
    table = Rig(has_box=False).to_first_down().to_set()
    before, began = log(table), table.time
    page = Listener(table).start()
    assert board(table)["running"]
    page.listen(4.4).stop()
    assert not board(table)["running"]
    assert table.snapshot.last_run[:2] == pytest.approx((began, began + 5))
    assert (log(table), table.runs) == (before, [])


def test_a_coach_may_claim_the_ball_while_the_board_is_heard():
    table = Rig(has_box=False).to_first_down().to_set()
    Listener(table).start()
    assert table.do(FromCoach(HOME, CoachCall.CARRIER)).switch is AWAY


def test_a_kick_is_counted_from_when_the_sound_began_and_logged_at_the_horn(kick):
    before = log(kick)
    page = Listener(kick).start()
    assert board(kick)["coverage"] == pytest.approx(3 - NOTICED_AFTER)
    page.listen(2.3)
    assert ("COVERAGE" in kick.heard, log(kick)) == (False, before)
    page.listen(0.2)
    assert (kick.heard[-1], log(kick)) == ("COVERAGE", [*before, "Snap", "Covered"])
    snap, covered = kick.snapshot.game.history.log[-2:]
    assert covered.t - snap.t == pytest.approx(3, abs=0.01)
    page.stop().start().listen(5)  # the return
    assert (kick.heard.count("COVERAGE"), kick.plays_ended) == (1, 0)


def test_a_sound_that_stops_early_is_dropped_and_the_next_is_counted(kick):
    before = log(kick)
    page = Listener(kick).start().listen(1).stop().listen(5)
    assert (board(kick)["coverage"], "COVERAGE" in kick.heard, log(kick)) == (None, False, before)
    page.start().listen(2.5)
    assert kick.action.covered


@pytest.mark.parametrize("command", [Undo(), Pause(), Result()])
def test_what_would_stop_the_board_drops_the_count(kick, command):
    page = Listener(kick).start()
    kick.do(command)
    page.listen(5)
    assert "COVERAGE" not in kick.heard
    assert "Snap" not in log(kick)


def test_a_tap_and_the_sound_make_one_count_from_whichever_was_first(kick):
    page = Listener(kick).start()
    assert board(kick.do(Snap()))["coverage"] == pytest.approx(2.4)
    page.listen(5).stop()
    assert kick.heard.count("COVERAGE") == 1
    kick.do(Undo(), Snap())
    page.start().stop()
    assert board(kick)["coverage"] == pytest.approx(2.1)


def test_a_run_before_the_coaches_are_set_is_not_the_kick():
    table = Rig(has_box=False).to_kickoff()
    page = Listener(table).start()
    table.do(StartClocks(), Ready(HOME), Ready(AWAY))
    page.listen(5)
    assert "COVERAGE" not in table.heard


def test_alone_the_first_run_of_a_kick_is_counted_with_no_tap():
    table = Rig("solitaire", has_box=False).to_kickoff()
    before = log(table)
    Listener(table).start().listen(3).stop().start().listen(5)
    assert (table.heard.count("COVERAGE"), log(table)) == (1, before)


def test_a_slow_link_does_not_lengthen_the_count(kick):
    page = Listener(kick).listen()
    page.began = page.now
    kick.wait(NOTICED_AFTER)
    slow = page.report()
    assert board(kick.wait(1).do(slow))["coverage"] == pytest.approx(1.4)


def test_news_of_a_kick_that_comes_after_its_time_sounds_no_horn(kick):
    page = Listener(kick).listen()
    page.began = page.now
    kick.wait(3.5)
    page.listen(4)
    assert ("COVERAGE" in kick.heard, kick.phase) == (False, Phase.SET)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_reports_may_come_twice_and_in_any_order(kick, order):
    reports = [Heard("a", 10.6, 10), Heard("a", 11.1, 10), Heard("a", 11.5, 10, 11.2)]
    kick.do(*[reports[index] for index in order * 2]).wait(4)
    started_at, stopped_at = kick.snapshot.last_run[:2]
    assert 0 < stopped_at - started_at < 1.21
    assert (board(kick)["running"], kick.phase) == (False, Phase.SET)


def test_a_run_whose_end_was_never_told_ends_at_the_next(kick):
    kick.do(Heard("a", 10.6, 10)).wait(1.4).do(Heard("a", 12, 11.4))
    assert board(kick)["coverage"] == pytest.approx(2.4)


def test_the_run_of_a_listener_that_vanishes_ends_by_itself(kick):
    page = Listener(kick).start()
    kick.wait(2.1)
    assert (board(kick)["running"], board(kick)["listening"]) == (False, "lost")
    page.listen(5)
    assert (board(kick)["listening"], kick.phase) == ("on", Phase.SET)


def test_one_page_listens_at_a_time(kick):
    laptop, phone = Listener(kick).start(), Listener(kick, "phone")
    with pytest.raises(Refusal, match="Another page"):
        phone.listen()
    assert not board(kick.wait(0.1).do(laptop.report(leaving=True)))["running"]
    phone.start()
    assert board(kick)["running"]


def test_runs_while_the_figures_are_set_up_mean_another_board():
    table = Rig(has_box=False).to_kickoff().do(StartClocks())
    page = Listener(table).start().stop()
    assert board(table)["listening"] == "on"
    page.start().stop()
    assert board(table)["listening"] == "crowded"
    assert board(table.wait(300).do(page.report()))["listening"] == "on"
    assert board(table.wait(1).do(page.report(crowded=True)))["listening"] == "crowded"


def test_beside_a_box_what_is_heard_is_ignored():
    table = Rig().to_kickoff().to_set()
    before = log(table)
    Listener(table).start().listen(3)
    assert (board(table), log(table)) == ({"running": False, "coverage": None}, before)
    assert (table.runs, table.snapshot.last_run) == ([], None)


@pytest.mark.parametrize("times", [(5, 6, None), (5, 3, 2), (5, 3, 6), (5, None, 3)])
def test_times_that_cannot_be_are_refused(times):
    with pytest.raises(BadInput, match="must begin"):
        Heard("a", *times)
