from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.guard.protocol import (
    SWITCHES,
    BoardStarted,
    BoardStopped,
    Button,
    ButtonChanged,
    Permit,
    Stop,
)
from companion.guard.state_machine import Guard

HOME, AWAY, REFEREE = Button.HOME_SWITCH, Button.AWAY_SWITCH, Button.REFEREE_SWITCH
CALL, BACK = Button.HOME_CALL, Button.BACK


def permit(number, *switches, **how):
    return Permit(number, frozenset(switches), **how)


COVERAGE = permit(1, REFEREE, timed_seconds=3.0, horn=(1.0,))


class Bench:
    """A guard on a fake clock, stepped only on an edge or when it asks."""

    def __init__(self, held=(), longest_run_seconds=30.0):
        self.now = 0.0
        self.guard = Guard(self.now, longest_run_seconds)
        self.closed = set(held)
        self.reports = []
        self.step()

    def step(self):
        self.reports += self.guard.step(self.now, self.closed)

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.guard.wake_at(self.now)) <= end:
            self.now = due
            self.step()
        self.now = end

    def grant(self, permit, seconds=inf):
        self.guard.grant(permit, self.now + seconds, self.now)
        self.step()

    def press(self, button, seconds=0.01):
        self.closed.add(button)
        self.step()
        self.wait(seconds)

    def release(self, button, seconds=0.2):
        self.closed.discard(button)
        self.step()
        self.wait(seconds)

    def tap(self, button):
        self.press(button, 0.05)
        self.release(button)

    def of(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    @property
    def stops(self):
        return [report.why for report in self.of(BoardStopped)]

    @property
    def run_lengths(self):
        runs = zip(self.of(BoardStarted), self.of(BoardStopped), strict=True)
        return [pytest.approx(stop.at - start.at) for start, stop in runs]


@pytest.fixture
def bench():
    bench = Bench()
    bench.wait(1)
    return bench


def test_a_press_runs_the_board_after_5_ms_and_a_release_stops_it_at_once(bench):
    bench.grant(permit(7, HOME))
    assert bench.guard.lit == {HOME}
    bench.press(HOME, 1)
    bench.release(HOME)
    assert bench.reports == [
        ButtonChanged(1, HOME, True),
        BoardStarted(1.005, 7),
        ButtonChanged(2, HOME, False),
        BoardStopped(2, 7, Stop.RELEASED),
    ]


def test_nothing_runs_without_a_permit_or_from_another_button(bench):
    bench.tap(HOME)
    bench.grant(permit(1, HOME, CALL))
    for button in (AWAY, REFEREE, CALL):
        bench.tap(button)
    assert not bench.of(BoardStarted)


def test_motor_noise_is_no_press(bench):
    bench.grant(permit(1, HOME))
    for button in [HOME, BACK] * 20:
        bench.press(button, 0.004)
        bench.release(button, 0.001)
    assert bench.reports == []


@pytest.mark.parametrize("button", [HOME, AWAY, Button.NEXT])
def test_a_bouncing_contact_gives_one_press_and_one_release(bench, button):
    bench.grant(permit(1, HOME))
    for settle in (bench.press, bench.release):
        for _ in range(4):
            bench.press(button, 0.001)
            bench.release(button, 0.001)
        settle(button, 0.3)
    assert [report.pressed for report in bench.of(ButtonChanged)] == [True, False]
    assert len(bench.of(BoardStarted)) == (button == HOME)


@pytest.mark.parametrize("button", [HOME, BACK, Button.NEXT])
def test_a_button_down_at_the_start_gives_no_tap_and_no_run(button):
    bench = Bench(held=[button])
    bench.grant(permit(1, HOME))
    bench.wait(1)
    bench.release(button)
    assert bench.reports == []
    bench.press(HOME)
    assert bench.guard.relay


def test_a_switch_down_at_the_start_gives_no_run_though_its_permit_came_first():
    guard = Guard(0.0)
    guard.grant(permit(1, HOME), inf, 0.0)
    guard.step(0.0, {HOME})
    assert guard.lit == {HOME} and not guard.relay


@pytest.mark.parametrize(("watched", "runs"), [(0.099, False), (0.1, True)])
def test_a_switch_must_be_seen_open_for_100_ms(watched, runs):
    bench = Bench()
    bench.grant(permit(1, HOME))
    bench.wait(watched)
    bench.press(HOME)
    assert bench.guard.relay == runs


@pytest.mark.parametrize("early", [0, 0.002, 5])
def test_contact_from_before_the_permit_never_counts_even_after_a_dropout(bench, early):
    bench.grant(permit(1, AWAY))
    bench.press(HOME, early)
    bench.grant(permit(2, HOME))
    bench.wait(1)
    bench.release(HOME, 0.099)
    bench.press(HOME, 1)
    assert not bench.of(BoardStarted)


def test_a_hand_over_stops_the_board_and_the_next_coach_may_press_at_once(bench):
    bench.grant(permit(1, HOME))
    bench.press(HOME)
    bench.grant(permit(2, AWAY))
    assert bench.reports[-1] == BoardStopped(bench.now, 1, Stop.WITHDRAWN)
    bench.press(AWAY)
    assert bench.guard.relay


def test_a_press_outlasts_a_dropout_and_a_new_id(bench):
    bench.grant(permit(1, HOME))
    bench.press(HOME)
    bench.grant(permit(2, HOME))
    assert bench.guard.relay
    bench.release(HOME, 0.05)
    assert not bench.guard.relay
    bench.press(HOME)
    assert [report.permit_id for report in bench.of(BoardStarted)] == [1, 2]
    assert [report.permit_id for report in bench.of(BoardStopped)] == [1]


@pytest.mark.parametrize("granted", [permit(1, REFEREE), COVERAGE])
def test_an_expiry_stops_the_board_and_a_late_renewal_does_not_start_it(bench, granted):
    bench.grant(granted, 0.5)
    bench.press(REFEREE, 1)
    assert bench.reports[-1] == BoardStopped(1.5, 1, Stop.LAPSED)
    assert not bench.guard.lit
    bench.grant(granted)
    bench.wait(5)
    assert len(bench.of(BoardStarted)) == 1
    assert not bench.guard.buzzer


def test_an_expiry_counts_though_no_step_fell_in_it(bench):
    bench.grant(permit(1, HOME), 0.5)
    bench.press(HOME)
    bench.now += 1
    bench.grant(permit(1, HOME))
    assert bench.stops == [Stop.LAPSED]
    assert not bench.guard.relay


@pytest.mark.parametrize("held", [0.01, 10])
def test_a_tap_or_a_long_hold_gives_one_timed_run(bench, held):
    bench.grant(COVERAGE)
    bench.press(REFEREE, held)
    bench.release(REFEREE, 5)
    bench.tap(REFEREE)
    assert bench.run_lengths == [3]
    assert bench.stops == [Stop.TIME_UP]
    assert not bench.guard.lit


def test_the_horn_follows_a_timed_run_and_the_next_permit_needs_a_fresh_press(bench):
    bench.grant(COVERAGE)
    bench.press(REFEREE, 3)
    assert (bench.guard.relay, bench.guard.buzzer, bench.guard.lit) == (True, False, {REFEREE})
    bench.wait(0.01)
    bench.grant(permit(2, REFEREE))
    assert (bench.guard.relay, bench.guard.buzzer) == (False, True)
    bench.release(REFEREE, 1)
    bench.press(REFEREE)
    assert (bench.guard.relay, bench.guard.buzzer) == (True, False)


@pytest.mark.parametrize(("timed_seconds", "runs"), [(None, 2), (3.0, 1)])
def test_a_timed_run_survives_a_new_id_and_spends_it_if_timed(bench, timed_seconds, runs):
    bench.grant(COVERAGE)
    bench.tap(REFEREE)
    bench.grant(permit(2, REFEREE, timed_seconds=timed_seconds))
    bench.wait(3)
    assert bench.run_lengths == [3]
    assert bench.guard.buzzer
    bench.tap(REFEREE)
    assert len(bench.of(BoardStarted)) == runs


@pytest.mark.parametrize("button", [BACK, CALL])
@pytest.mark.parametrize("timed_seconds", [None, 3.0])
def test_a_cut_lasts_until_a_new_id_and_a_fresh_press(bench, button, timed_seconds):
    granted = permit(1, AWAY, cut_by=CALL, timed_seconds=timed_seconds)
    bench.grant(granted)
    bench.press(AWAY)
    bench.press(button)
    assert [type(report) for report in bench.reports[-2:]] == [ButtonChanged, BoardStopped]
    bench.release(button)
    bench.grant(granted)
    bench.release(AWAY)
    bench.press(AWAY)
    assert not bench.guard.lit
    bench.grant(permit(2, AWAY))
    bench.release(AWAY)
    assert bench.stops == [Stop.CUT]
    bench.press(AWAY)
    assert bench.guard.relay


def test_back_cuts_a_board_at_rest_and_keeps_it_off_while_down(bench):
    bench.grant(permit(1, HOME))
    bench.tap(BACK)
    bench.tap(HOME)
    bench.press(BACK)
    bench.grant(permit(2, HOME))
    bench.press(HOME)
    bench.release(BACK)
    assert not bench.of(BoardStarted)
    assert bench.guard.lit == {HOME}


def test_a_call_from_before_the_run_does_not_cut_it(bench):
    bench.grant(permit(1, AWAY, cut_by=CALL))
    bench.press(CALL)
    bench.press(AWAY, 1)
    assert bench.guard.relay


def test_a_call_within_a_dropout_ends_the_press(bench):
    bench.grant(permit(1, AWAY, cut_by=CALL))
    bench.press(AWAY)
    bench.release(AWAY, 0.001)
    bench.press(CALL)
    bench.press(AWAY, 1)
    assert not bench.guard.relay


def test_the_longest_run_covers_a_whole_press_with_its_gaps(bench):
    bench.grant(permit(1, HOME))
    for _ in range(5):
        bench.press(HOME, 9)
        bench.release(HOME, 0.05)
    assert bench.stops == [Stop.RELEASED] * 3 + [Stop.TOO_LONG]
    assert bench.of(BoardStopped)[-1].at == pytest.approx(31.005)
    bench.wait(0.1)
    bench.press(HOME, 29)
    assert bench.guard.relay


def test_separate_presses_each_get_the_longest_run(bench):
    bench.grant(permit(1, HOME))
    for _ in range(3):
        bench.press(HOME, 29)
        bench.release(HOME, 0.11)
    assert bench.stops == [Stop.RELEASED] * 3


def test_a_timed_run_cannot_pass_the_longest_run(bench):
    bench.grant(permit(1, REFEREE, timed_seconds=60))
    bench.press(REFEREE, 70)
    assert (bench.run_lengths, bench.stops) == ([30], [Stop.TOO_LONG])


def test_in_warm_up_the_board_runs_while_any_armed_switch_is_down(bench):
    bench.press(REFEREE)
    bench.grant(permit(1, *SWITCHES))
    bench.press(HOME)
    bench.press(AWAY)
    bench.release(HOME)
    assert bench.guard.relay
    bench.release(AWAY, 0)
    assert bench.stops == [Stop.RELEASED]


@pytest.mark.parametrize(
    ("rhythm", "heard"),
    [((), "....."), ((1,), "#...."), ((1, 1), "#...."), ((1, 1, 2), "#.##."), ((0, 1, 1), ".#...")],
)
def test_a_rhythm_replaces_the_last_and_ends_in_silence(bench, rhythm, heard):
    bench.guard.sound((9,), bench.now)
    bench.guard.sound(rhythm, bench.now)
    for mark in heard:
        assert bench.guard.buzzer == (mark == "#")
        bench.wait(1)
    assert bench.guard.wake_at(bench.now) == inf


LONGEST = 0.6
EPSILON = 1e-9


class AuditedBench(Bench):
    """Checks each step against the history of raw levels and grants alone."""

    def __init__(self, held):
        self.opened_at = dict.fromkeys(set(Button) - held, 0.0)
        self.closed_at = dict.fromkeys(held, 0.0)
        self.fresh = set()  # switches whose latest press began under the present holder
        self.permit, self.expires_at = Permit(0), -inf
        self.cut_ids, self.timed_ids = set(), set()
        super().__init__(held, LONGEST)

    def flip(self, button):
        if button in self.closed:
            self.opened_at[button] = self.now
            self.release(button, 0)
            return
        self.closed_at[button] = self.now
        rested = self.now - self.opened_at[button] >= 0.1 - EPSILON
        if rested and button in self.permit.switches and self.now < self.expires_at:
            self.fresh.add(button)
        self.press(button, 0)

    def grant(self, permit, seconds):
        if permit.switches != self.permit.switches or self.now >= self.expires_at:
            self.fresh.clear()
        self.permit, self.expires_at = permit, self.now + seconds
        super().grant(permit, seconds)

    def step(self):
        seen = len(self.reports)
        super().step()
        for report in self.reports[seen:]:
            self.audit(report)
        starts = self.of(BoardStarted)
        assert len(starts) - len(self.stops) == self.guard.relay
        if self.guard.relay:
            assert self.now < self.expires_at
            assert self.guard.lit == self.permit.switches
            assert self.permit.id not in self.cut_ids
            assert self.now < starts[-1].at + min(LONGEST, starts[-1].timed_seconds or inf)
            assert self.fresh if starts[-1].timed_seconds else self.fresh & self.closed

    def audit(self, report):
        match report:
            case BoardStarted(timed_seconds=timed_seconds):
                steady = [self.now - self.closed_at[each] for each in self.fresh & self.closed]
                assert max(steady) >= 0.005 - EPSILON
                if timed_seconds:
                    assert report.permit_id not in self.timed_ids
                    self.timed_ids.add(report.permit_id)
            case ButtonChanged(button=Button.BACK, pressed=True) | BoardStopped(why=Stop.CUT):
                self.cut_ids.add(self.permit.id)
                self.fresh.clear()
            case BoardStopped(why=why) if why != Stop.RELEASED:
                self.fresh.clear()


flips = st.tuples(st.just("flip"), st.sampled_from([HOME] * 8 + [AWAY, AWAY, CALL, BACK]))
renewals = st.tuples(st.just("renew"), st.sampled_from([9, 9, 0.5, 0.05, -1]))
terms = st.tuples(
    st.sampled_from([(HOME,), (HOME,), (HOME, AWAY), (AWAY,), ()]), st.sampled_from([None, 0.3])
)
pauses = st.sampled_from([0.11, 0.11, 0.006, 0.4, 0.05, 0.002, 0])
moves = st.tuples(flips | st.one_of(flips, renewals, st.tuples(st.just("grant"), terms)), pauses)


@settings(max_examples=120)
@given(st.sets(st.sampled_from([HOME, AWAY])), st.lists(moves, min_size=20, max_size=60))
def test_the_board_only_ever_runs_from_a_fresh_press_under_a_live_permit(held, moves):
    bench = AuditedBench(held)
    bench.grant(permit(1, HOME, cut_by=CALL), 9)
    for (kind, detail), pause in moves:
        if kind == "flip":
            bench.flip(detail)
        elif kind == "renew":
            bench.grant(bench.permit, detail)
        else:
            switches, seconds = detail
            bench.grant(
                permit(bench.permit.id + 1, *switches, timed_seconds=seconds, cut_by=CALL), 9
            )
        bench.wait(pause)
    bench.wait(10)
    assert not bench.guard.relay
