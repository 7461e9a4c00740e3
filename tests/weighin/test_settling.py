import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.weighin.pan.reading import PanStatus, Reading, ReadingKind
from companion.weighin.pan.settling import Settled, SettlingDetector, Withdrawn
from companion.weighin.weight_limit import Limit
from tests.weighin.bench import Bench, weight


@pytest.fixture
def pan():
    return SettlingDetector()


@pytest.fixture(params=[None, True], ids=["unmarked", "marked"])
def bench(pan, request):
    bench = Bench(pan, stable=request.param)
    bench.hold("0.00")
    return bench


@pytest.mark.parametrize("period", [0.02, 0.1, 0.2, 0.33, 0.5, 1.0])
def test_a_figure_is_weighed_within_a_second_of_settling(bench, period):
    bench.period = period
    bench.send(*(weight(grams, bench.stable and False) for grams in ("1.20", "3.30", "2.70")))
    settled_at = bench.now
    bench.hold("2.90", 5)
    assert bench.weights == ["2.90"]
    assert bench.times[0] - settled_at <= 1


def test_noise_in_the_last_digit_does_not_hold_up_a_weight(bench):
    bench.send(*["2.90", "2.91", "2.89"] * 3, "2.90")
    assert len(bench.weights) == 1


def test_a_swing_through_the_limit_on_landing_does_not_hold_up_a_pass(bench):
    bench.send("3.20", "2.90", "3.01", "2.99")
    bench.hold("3.00", 1.4)
    assert bench.weights == ["3.00"]


def test_a_reading_marked_unstable_is_never_weighed(pan, bench):
    bench.hold(weight("2.90", stable=False), 5)
    assert (bench.weights, pan.status) == ([], PanStatus.SETTLING)


def test_a_unit_that_is_blank_while_the_weight_moves_is_no_fault(pan, bench):
    bench.hold(Reading(ReadingKind.WEIGHT, None, stable=False))
    assert pan.status is PanStatus.SETTLING
    bench.hold("2.90")
    assert bench.weights == ["2.90"]


def test_the_first_figure_needs_a_zero_too(pan):
    bench = Bench(pan)
    bench.hold("2.90", 5)
    assert (bench.weights, pan.status) == ([], PanStatus.NOT_EMPTIED)


def test_a_figure_left_on_the_pan_is_weighed_once_however_it_is_bumped(bench):
    bench.hold("2.90")
    bench.send("5.00", weight("0.00", bench.stable and False), "1.00")
    bench.hold("2.90")
    bench.wait(60)
    bench.hold("2.90")
    assert bench.weights == ["2.90"]


def test_twin_figures_are_both_weighed(bench):
    bench.weigh("2.90", "2.90")
    assert bench.weights == ["2.90", "2.90"]


@pytest.mark.parametrize("second", ["2.50", "2.95"])
def test_a_figure_swapped_without_a_zero_does_not_inherit_the_verdict(pan, bench, second):
    bench.hold("3.00")
    bench.send("1.00")
    bench.hold(second)
    assert (bench.weights, pan.status) == (["3.00"], PanStatus.NOT_EMPTIED)


@pytest.mark.parametrize(("zero", "status"), [("-0.20", "NEGATIVE"), ("0.20", "TOO_LIGHT")])
def test_a_zero_that_has_drifted_far_bars_the_next_figure(pan, bench, zero, status):
    bench.hold(zero)
    assert pan.status.name == status
    bench.hold("2.90")
    assert bench.weights == []


def test_a_zero_a_little_low_holds_back_only_a_pass_that_it_could_explain(pan, bench):
    bench.hold("-0.02")
    bench.send("0.03")  # on the way up
    bench.hold("2.99")
    assert (bench.weights, pan.status) == ([], PanStatus.LOW_ZERO)
    for grams in ("2.98", "3.01"):
        bench.hold("-0.02")
        bench.hold(grams)
    assert bench.weights == ["2.98", "3.01"]


def test_a_slow_creep_is_not_taken_for_a_settled_weight(bench):
    for hundredths in range(295, 304):
        bench.hold(str(Decimal(hundredths) / 100 + Decimal("0.00")), 0.6)
    bench.hold("3.03")
    assert bench.weights == ["3.03"]


def test_noise_does_not_hide_a_creep_toward_the_limit(bench):
    for low, high in (("2.97", "2.98"), ("2.98", "2.99"), ("2.99", "3.00"), ("3.00", "3.01")):
        bench.send(*[low, high] * 3)
    bench.hold("3.02")
    assert bench.weights == ["3.02"]


def test_a_blip_in_the_last_digit_does_not_start_the_wait_again(bench):
    bench.send(*["2.90"] * 5, "2.91", "2.90", "2.90", "2.90")
    assert bench.weights == ["2.90"]


def test_a_pass_is_taken_back_if_the_untouched_figure_creeps_over_the_limit(bench):
    for grams in ("2.99", "3.00", "3.01", "3.02"):
        bench.hold(grams, 2)
    assert bench.results == [Settled(Decimal("2.99")), Withdrawn(Decimal("3.01"))]


def test_a_flicker_across_the_limit_gets_no_verdict_until_it_has_long_stopped(pan, bench):
    bench.send(*["3.00", "3.01"] * 10)
    for _ in range(3):
        bench.hold("3.00", 1.2)
        bench.send("3.01")
    assert (bench.weights, pan.status) == ([], PanStatus.FLICKER)
    bench.hold("3.00", 2.2)
    assert bench.weights == ["3.00"]


def test_with_rounding_the_doubtful_line_moves(bench):
    bench.limit = Limit(Decimal(3), round_first=True)
    bench.send(*["3.04", "3.05"] * 10)
    assert bench.weights == []
    bench.hold("0.00")
    bench.send(*["3.00", "3.01"] * 10)
    assert len(bench.weights) == 1


@pytest.mark.parametrize(
    ("reading", "status"),
    [
        (Reading(ReadingKind.OVERLOAD, Decimal("2.90"), True), PanStatus.OVERLOAD),
        (Reading(ReadingKind.UNDERLOAD), PanStatus.UNDERLOAD),
        (Reading(ReadingKind.ERROR), PanStatus.ERROR),
        (Reading(ReadingKind.NOT_WEIGHT, stable=True), PanStatus.NOT_WEIGHT),
        (Reading(ReadingKind.WEIGHT, None, True), PanStatus.NO_UNIT),
        (Reading(ReadingKind.WEIGHT, None, None), PanStatus.NO_UNIT),
        (weight("3", True), PanStatus.COARSE),
        (weight("-2.90", True), PanStatus.NEGATIVE),
        (weight("9" * 40 + ".00", True), PanStatus.OVERLOAD),
    ],
)
def test_a_bad_reading_gives_no_weight_and_says_what_is_wrong(pan, bench, reading, status):
    bench.send("2.90")
    bench.hold(reading)
    assert (bench.weights, pan.status) == ([], status)
    assert status.trouble


def test_a_step_of_a_tenth_is_fine_enough(bench):
    bench.hold("3.0")
    assert bench.weights == ["3.0"]


def test_nothing_is_weighed_from_a_garbled_frame_until_a_whole_one(pan, bench):
    bench.hold("2.90", 0.6)
    pan.garbled(bench.now)
    bench.wait(1)
    assert (bench.weights, pan.status) == ([], PanStatus.GARBLED)
    bench.wait(1.5)
    assert (bench.weights, pan.status) == ([], PanStatus.SILENT)
    bench.send("2.90")
    assert bench.weights == ["2.90"]


def test_a_reading_goes_stale_even_if_the_tick_is_late(pan, bench):
    pan.hear(weight("2.90", True), bench.now, bench.limit)
    assert pan.tick(bench.now + 2, bench.limit) is None
    assert (pan.status, pan.grams, pan.wake_at()) == (PanStatus.SILENT, None, None)


def test_a_scale_that_comes_back_must_show_its_zero(pan, bench):
    pan.lose()
    bench.hold("2.90")
    assert bench.weights == []
    bench.weigh("2.80")
    assert bench.weights == ["2.80"]


def test_a_print_key_takes_one_press_where_stability_is_marked(pan):
    bench = Bench(pan, stable=True, period=8)
    bench.send("0.00", "2.90", "2.90", "0.00", "3.10")
    assert bench.weights == ["2.90", "3.10"]


def test_a_print_key_takes_two_presses_where_it_is_not(pan):
    bench = Bench(pan, period=8)
    bench.send("0.00", "2.90")
    assert bench.weights == []
    assert "print key" in pan.status.words
    bench.send("2.90")
    assert bench.weights == ["2.90"]


@pytest.mark.parametrize("seconds", [6, 31])
def test_an_old_zero_is_not_trusted(bench, seconds):
    bench.wait(seconds)
    bench.hold("2.90")
    assert bench.weights == []


def moving(bench, *weights):
    bench.send(*(weight(grams, bench.stable and False) for grams in weights))


def withdrawn(passed, instead):
    return [Settled(Decimal(passed)), Withdrawn(instead and Decimal(instead))]


@pytest.mark.parametrize(
    ("zero", "settles_at", "status"),
    [("-0.30", "2.90", PanStatus.NOT_EMPTIED), ("-0.05", "2.99", PanStatus.LOW_ZERO)],
)
@pytest.mark.parametrize("marked_as_moving", [True, False])
def test_a_figure_eased_on_through_zero_does_not_mend_a_low_zero(
    pan, bench, zero, settles_at, status, marked_as_moving
):
    bench.hold(zero)
    eased = ("-0.04", "0.00", "0.04", "0.80", "2.10")
    moving(bench, *eased) if marked_as_moving else bench.send(*eased)
    bench.hold(settles_at, 5)
    assert (bench.results, pan.status) == ([], status)


@pytest.mark.parametrize("first", ["2.80", "1.20"], ids=["a finger", "the base first"])
def test_a_steady_reading_over_the_limit_withdraws_a_pass(bench, first):
    bench.hold(first, 1)
    moving(bench, "3.60", "3.10")
    bench.hold("3.30", 1)
    assert bench.results == withdrawn(first, "3.30")


@pytest.mark.parametrize("seconds", [2.3, 600])
@pytest.mark.parametrize("unplugged", [False, True])
def test_a_pass_is_withdrawn_also_after_the_scale_has_dropped_out(pan, bench, seconds, unplugged):
    bench.hold("2.96")
    if unplugged:
        pan.lose()
    bench.wait(seconds)
    bench.hold("3.04")
    assert bench.results == withdrawn("2.96", "3.04")


def test_a_pass_is_withdrawn_though_the_reading_dips_through_zero(bench):
    bench.hold("2.80")
    moving(bench, "0.04", "0.00", "0.00", "-0.04")
    bench.hold("3.30")
    assert bench.results == withdrawn("2.80", "3.30")


def test_a_brisk_referee_does_not_cost_the_last_figure_its_pass(pan):
    bench = Bench(pan, stable=True)
    for grams in ("2.80", "3.30"):
        bench.hold("0.00", 0.4)
        bench.hold(grams)
    assert bench.results == [Settled(Decimal("2.80")), Settled(Decimal("3.30"))]


def test_a_later_reading_has_the_low_zero_added_back_too(bench):
    bench.hold("-0.04")
    bench.hold("2.80")
    bench.hold("2.99")
    assert bench.results == withdrawn("2.80", "3.03")


@pytest.mark.parametrize("seconds", [1, 5], ids=["lifted", "left lying"])
def test_a_later_reading_too_near_to_tell_withdraws_a_pass_and_gives_no_weight(bench, seconds):
    bench.hold("2.80")
    bench.send(*["3.00", "3.01"] * 5 * seconds, "0.00")
    assert bench.results == withdrawn("2.80", None)


@pytest.mark.parametrize("later", ["2.90", "3.00"])
def test_a_later_reading_within_the_limit_leaves_the_pass(bench, later):
    bench.hold("1.20")
    bench.hold(later)
    bench.hold("0.00")
    assert bench.results == [Settled(Decimal("1.20"))]


@pytest.mark.parametrize(
    "press",
    [
        ["3.02", "3.04", "3.40", "5.00"],
        ["3.50"] * 6,
        ["3.40", "3.90", "4.60", "4.20", "3.70"] * 6,
        ["8.00", Reading(ReadingKind.OVERLOAD), "8.00"],
    ],
    ids=["gently", "flat for a moment", "long and shaky", "hard"],
)
def test_a_light_figure_that_is_pressed_as_it_is_lifted_keeps_its_pass(pan, bench, press):
    bench.hold("3.00")
    bench.send(*press, "1.00")
    bench.hold("0.00")
    assert (bench.weights, pan.holds_a_pass) == (["3.00"], False)


@pytest.mark.parametrize("period", [0.05, 0.1, 0.2, 0.33, 0.5])
def test_a_steady_weight_at_the_limit_passes_within_a_second_and_a_half(bench, period):
    bench.weigh("2.50")
    bench.hold("0.00")
    bench.period, set_down_at = period, bench.now
    bench.hold("3.00", 3)
    assert bench.weights == ["2.50", "3.00"]
    assert bench.times[1] - set_down_at <= 1.5


def test_a_slow_scales_first_figure_at_the_limit_is_looked_at_for_longer(bench):
    bench.period = 0.5
    bench.send(*["3.00"] * 8)
    assert bench.weights == []
    bench.send(*["3.00"] * 4)
    assert bench.weights == ["3.00"]


def test_a_noisy_weight_one_step_over_never_passes_and_does_not_slow_a_steady_one(bench):
    chance = random.Random(1)
    for _ in range(300):
        bench.hold("0.00", 1)
        bench.send(*(f"{chance.gauss(3.01, 0.008):.2f}" for _ in range(40)))
    assert bench.results
    assert all(result.grams > 3 for result in bench.results)
    bench.hold("0.00", 1)
    bench.hold("3.00", 1.5)
    assert bench.weights[-1] == "3.00"


def test_a_slow_scale_that_has_been_noisy_must_show_more_readings_near_the_limit(bench):
    bench.period = 0.5
    bench.send("2.50", "2.51", "2.50", "2.49")
    bench.hold("0.00", 10)
    bench.hold("3.00", 3)
    assert bench.weights == ["2.50"]
    bench.hold("3.00", 3)
    assert bench.weights == ["2.50", "3.00"]


def test_a_few_readings_do_not_outweigh_one_over_the_limit(bench):
    bench.period = 0.33
    bench.send("3.01", *["3.00"] * 6)
    assert bench.weights == []


def test_silence_does_not_count_toward_the_longer_look(bench):
    bench.hold("3.00", 0.9)
    bench.wait(5)
    assert bench.weights == []


def test_a_zero_serves_one_figure_even_if_that_got_no_verdict(bench):
    bench.send(*["3.00", "3.01"] * 10)
    moving(bench, "0.00")
    bench.hold("2.90")
    assert bench.weights == []


def test_a_zero_that_sinks_just_before_the_figure_is_not_trusted(bench):
    bench.send("-0.30", "-0.30")
    bench.hold("2.90")
    assert bench.weights == []


def test_zeroing_the_scale_mends_a_low_zero_at_once(bench):
    bench.hold("-0.02", 10)
    bench.hold("0.00", 1)
    bench.hold("3.00")
    assert bench.weights == ["3.00"]


def test_one_answer_from_a_scale_that_is_silent_in_motion_is_neither_weight_nor_zero(pan):
    bench = Bench(pan, stable=True)
    bench.hold("0.00")
    bench.send("2.80")
    bench.wait(1.9)
    bench.hold("3.30")
    bench.hold("-0.30")
    bench.send("0.00")
    bench.wait(1.9)
    bench.hold("2.90")
    assert bench.weights == ["3.30"]


def test_the_first_answer_of_a_scale_at_rest_is_its_zero(pan):
    bench = Bench(pan, stable=True)
    bench.send("0.00")
    bench.hold("2.90")
    assert bench.weights == ["2.90"]


def test_every_word_fits_the_display():
    assert max(len(status.word) for status in PanStatus) <= 8


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["-0.30", "-0.02", "0.00", "0.30", "2.90", "2.99", "3.00", "3.01"]),
            st.sampled_from([None, True, False]),
            st.sampled_from([0.05, 0.3, 0.8, 3.0]),
        ),
        max_size=40,
    )
)
def test_whatever_comes_a_weight_is_the_one_on_show_and_follows_a_zero(frames):
    bench = Bench(SettlingDetector())
    zeroed = False
    for grams, stable, bench.period in frames:
        bench.results.clear()
        bench.send(weight(grams, stable))
        zeroed |= grams in ("-0.02", "0.00")
        for settled in bench.results:
            if isinstance(settled, Withdrawn):
                assert settled.grams is None or settled.grams > 3
            else:
                assert (str(settled.grams), zeroed) == (grams, True)
                assert stable is not False
                zeroed = False
