import random
import subprocess
import sys
from pathlib import Path

import calibration
import pytest
import sics
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.damage import fuzz

EMPTY, COUNTS_A_GRAM = -81_000, 12_900
LATIN_1 = st.characters(max_codepoint=255)


class Bench:
    """The firmware's logic, with a load cell that has 3 mg of noise and a clock of its own."""

    def __init__(self, counts_a_gram=COUNTS_A_GRAM, sample_ms=100):
        self.counts_a_gram = counts_a_gram
        self._sample_ms = sample_ms
        self._random = random.Random(7)
        self.power_up()

    def power_up(self):
        self.said = []
        self.scale = sics.Scale(calibration.load(), lambda line: self.said.append(line[:-2]))

    def hold(self, grams, seconds=2):
        """With None for grams, the chip gives nothing."""
        for _ in range(round(seconds * 1000 / self._sample_ms)):
            self.scale.advance(self._sample_ms, None if grams is None else self._counts(grams))

    def ask(self, command, grams=None, seconds=0):
        self.said.clear()
        for byte in f"{command}\r\n".encode("latin-1"):
            self.scale.receive(byte)
        self.hold(grams, seconds)
        return "|".join(self.said)

    def weigh(self, grams):
        self.hold(grams)
        return self.ask("SI")

    def calibrate(self):
        assert self.ask("CAL EMPTY", 0, 5) == "CAL A"
        assert self.ask("CAL 20000", 20, 5) == "CAL A"
        self.hold(0)
        return self

    def _counts(self, grams):
        counts = EMPTY + round(self._random.gauss(grams, 0.003) * self.counts_a_gram)
        return max(-0x800000, min(counts, 0x7FFFFF))


@pytest.fixture(autouse=True)
def flash_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bench():
    return Bench().calibrate()


@pytest.mark.parametrize(
    "source", sorted(Path(sics.__file__).parent.glob("*.py")), ids=lambda path: path.name
)
def test_it_compiles_for_micropython(source, tmp_path):
    subprocess.run([sys.executable, "-m", "mpy_cross", "-o", "out.mpy", source], check=True)
    assert (tmp_path / "out.mpy").read_bytes().startswith(b"M")


@pytest.mark.parametrize("counts_a_gram", [COUNTS_A_GRAM, -COUNTS_A_GRAM, 4000])
@pytest.mark.parametrize("sample_ms", [100, 12])
def test_any_cell_either_way_round_weighs_to_a_hundredth(counts_a_gram, sample_ms):
    bench = Bench(counts_a_gram, sample_ms).calibrate()
    for grams in (3, 0, 3.01, 2.99, 99.5, -0.5):
        assert bench.weigh(grams) == f"S S {grams:10.2f} g"


def test_a_figure_is_moving_until_it_is_right_within_a_second(bench):
    bench.hold(3.2, 0.1)
    answers = bench.ask("SIR", 3.2, 1).split("|")
    assert answers[0].startswith("S D")
    assert {answer for answer in answers if answer.startswith("S S")} == {"S S       3.20 g"}


def test_a_load_that_is_still_growing_is_not_stable(bench):
    bench.hold(2)
    for step in range(60):
        bench.hold(2.5 + step / 100, 0.1)
        assert step == 0 or bench.ask("SI").startswith("S D")


def test_one_wild_sample_changes_nothing(bench):
    bench.hold(3.2)
    for grams in (600, 3.2, 3.2, 3.2, 3.2, 3.2, 0, 3.2):
        bench.hold(grams, 0.1)
        assert bench.ask("SI") == "S S       3.20 g"


@pytest.mark.parametrize(("grams", "answer"), [(101, "S +"), (9999, "S +"), (-9999, "S -")])
def test_out_of_range(bench, grams, answer):
    assert bench.weigh(grams) == answer
    assert bench.ask("Z") == answer.replace("S", "Z")


def test_zeroing_does_not_raise_the_capacity(bench):
    bench.hold(60)
    assert bench.ask("ZI") == "ZI S"
    assert bench.weigh(63) == "S S       3.00 g"
    assert bench.weigh(101) == "S +"


def test_zeroing_waits_for_rest_even_while_the_host_polls(bench):
    bench.hold(5, 0.3)
    assert bench.ask("Z") == ""
    assert bench.ask("SI", 5, 2).endswith("|Z A")
    assert bench.ask("S") == "S S       0.00 g"


@pytest.mark.parametrize(
    ("command", "answer"), [("S", "S I"), ("Z", "Z I"), ("CAL EMPTY", "CAL I MOVING")]
)
def test_a_pan_that_never_rests_is_given_up_on(bench, command, answer):
    bench.hold(1, 0.4)
    bench.ask(command)
    for swing in range(30):
        bench.hold(swing % 2, 0.4)
    assert bench.said == [answer]


def test_an_empty_pans_drift_is_followed_but_a_figure_is_not(bench):
    for step in range(100):
        bench.hold(step / 1000, 1)
    bench.hold(0.1, 10)
    bench.hold(3.1, 120)
    assert bench.ask("SI") == "S S       3.00 g"


def test_a_missing_chip_is_an_error_until_it_is_back(bench):
    assert bench.weigh(None) == "S S  Error 91b"
    assert bench.ask("CAL EMPTY") == "CAL I NO-CHIP"
    bench.hold(3, 0.3)
    assert bench.ask("SI") == "S I"
    assert bench.weigh(3) == "S S       3.00 g"


def test_the_calibration_survives_a_power_cut_and_zero_is_found_afresh(bench):
    bench.power_up()
    assert bench.weigh(0.4) == "S S       0.00 g"
    assert bench.weigh(3.4) == "S S       3.00 g"


def test_a_save_that_is_cut_short_keeps_the_old_calibration(bench, mocker):
    mocker.patch("os.rename", side_effect=OSError)
    assert bench.ask("CAL 50000", 20, 5) == "CAL I NOT-SAVED"
    assert bench.weigh(3) == "S S       3.00 g"
    bench.power_up()
    bench.hold(0)
    assert bench.weigh(3) == "S S       3.00 g"


@pytest.mark.parametrize("content", [None, "", "[1, 2", "7", "[5, 5, 1]", '[0, 1e9, "1"]'])
def test_with_no_sound_calibration_there_is_no_weight(content):
    if content is not None:
        Path("calibration.json").write_text(content)
    assert Bench().weigh(3) == "S S  Error 92b"


@pytest.mark.parametrize(
    ("command", "grams", "answer"),
    [
        ("CAL 20000", 0, "CAL I NO-LOAD"),
        ("CAL 20000", 9999, "CAL I RANGE"),
        ("CAL 0", 20, "CAL L"),
        ("CAL 20.5", 20, "CAL L"),
        ("CAL \xb2", 20, "CAL L"),
        ("AT+GCAP", 0, "ES"),
        pytest.param("SI" * 5000, 0, "ES", id="endless"),
    ],
)
def test_a_refused_command_changes_nothing(bench, command, grams, answer):
    assert bench.ask(command, grams, 5) == answer
    assert bench.weigh(3) == "S S       3.00 g"


def test_calibration_starts_with_the_empty_pan():
    assert Bench().ask("CAL 20000", 20, 5) == "CAL I NO-EMPTY"


def test_a_reset_ends_a_stream_and_then_it_is_silent(bench):
    assert bench.ask("SIR", 0, 1).count("S S") == 10
    assert bench.ask("@", 0, 2) == 'I4 A "0"'


@fuzz
@given(
    st.lists(
        st.sampled_from(["CAL ", "EMPTY", "SI", "S", "Z", "-", "9" * 40, "\r"])
        | st.text(LATIN_1, max_size=4)
    )
)
def test_no_command_stops_the_scale_from_answering(pieces):
    bench = Bench()
    bench.ask("".join(pieces), 1, seconds=0.3)
    bench.ask("@")
    assert bench.ask("nonsense") == "ES"
