import errno
import os
import pty
import time
from decimal import Decimal
from pathlib import Path

import pytest
import serial

from companion.base.errors import Fault
from companion.weighin.pan.reading import ReadingKind
from companion.weighin.scale import connection, home_built, link, pacing
from companion.weighin.scale.api import Framing, SerialPort
from companion.weighin.scale.choice import ScaleChoice
from companion.weighin.scale.connection import Connection
from companion.weighin.scale.profiles import PROFILES
from companion.weighin.scale.simulated import SimulatedPan
from tests.weighin.scale.fakes import Heard, frame, wait_for

NAME = b'I2 A "Table companion scale 100.00 g"\r\n'
ASK_AND_ZERO = {
    "and": (b"Q\r\n", b"Z\r\n"),
    "mt-sics": (b"SI\r\n", b"Z\r\n"),
    "ohaus": (b"P\r\n", b"T\r\n"),
    "sartorius": (b"\x1bP\r\n", b"\x1bT\r\n"),
    "kern": (b"w", b"t"),
    "kern-ew": (b"O1\r\n", b"T \r\n"),
    "radwag": (b"SI\r\n", b"Z\r\n"),
    "adam": (b"P\r\n", b"Z\r\n"),
    "generic": (b"\x1bp", b"\x1bt"),
}


@pytest.fixture(autouse=True)
def hurry(mocker):
    mocker.patch.object(connection, "_QUIET_SECONDS", 0.05)
    mocker.patch.object(connection, "_READ_SECONDS", 0.02)
    mocker.patch.object(pacing, "_PATIENCE_SECONDS", 0.2)
    for wait in ("_RETRY_SECONDS", "_SEARCH_SECONDS", "_IDLE_SECONDS", "_SILENCE_SECONDS"):
        mocker.patch.object(link, wait, getattr(link, wait) / 10)


@pytest.fixture
def pico(scale, mocker):
    def list_ports():
        return (
            [SerialPort(scale.path, "Pico", home_built=True)] if Path(scale.path).exists() else []
        )

    mocker.patch("companion.weighin.scale.ports.list_ports", list_ports)
    return scale


@pytest.mark.parametrize("profile", PROFILES)
def test_a_streaming_scale_is_read_again_after_an_unplugging(profile, scale, connect):
    scale.stream = frame(profile, "2.95")
    _, heard = connect(ScaleChoice(scale.path, profile))
    heard.weight("2.95")
    scale.unplug()
    assert "unplugged" in heard.status(connected=False).words
    scale.stream = frame(profile, "3.01")
    scale.plug_in()
    heard.weight("3.01")
    assert heard.status(connected=True).profile == profile


@pytest.mark.parametrize("profile", ASK_AND_ZERO)
def test_each_make_is_asked_and_zeroed_in_its_own_words(profile, scale, connect):
    ask, zero = ASK_AND_ZERO[profile]
    scale.answers = {ask: frame(profile, "2.95")}
    scale_link, heard = connect(ScaleChoice(scale.path, profile))
    heard.weight("2.95")
    scale_link.zero()
    wait_for(lambda: zero in scale.received)


@pytest.mark.parametrize("profile", ["and", "sartorius", "kern-ew"])
def test_a_port_opens_again_though_it_refuses_parity(profile, scale):
    for _ in range(3):
        with Connection(scale.path, PROFILES[profile].baud, PROFILES[profile].framing) as port:
            port.send(b"x")
    wait_for(lambda: scale.received == b"xxx")


def test_the_choice_overrules_the_makes_port_settings(scale, connect, mocker):
    opened = mocker.spy(serial.Serial, "open")
    _, heard = connect(ScaleChoice(scale.path, "and", 19200, Framing.EIGHT_NONE_TWO))
    heard.status(connected=True)
    [port] = opened.call_args.args
    assert (port.baudrate, port.bytesize, port.parity, port.stopbits) == (19200, 8, "N", 2)


def test_nothing_is_sent_until_someone_wants_weights(scale, connect):
    scale.answers = {b"SI\r\n": frame("mt-sics", "2.95")}
    scale_link, heard = connect(ScaleChoice(scale.path, "mt-sics"), poll=False)
    heard.status(connected=True)
    time.sleep(0.4)
    assert (scale.received, heard.statuses[-1].silent) == (b"", False)
    scale_link.poll(True)
    heard.weight("2.95")


def test_the_only_frame_of_a_print_key_is_not_lost(scale):
    with Connection(scale.path, 9600) as port:
        port.wait_for_quiet()
        scale.send(b"2.95 g\r\n")
        assert port.receive(30) == b"2.95 g\r\n"


def test_a_line_that_was_under_way_is_dropped_however_late_it_is_read(scale):
    scale.send(b"1")
    with Connection(scale.path, 9600) as port:
        scale.send(b"2.95 g\r12.95 g\r")
        time.sleep(0.2)
        assert wait_for(lambda: port.receive(1)) == b"12.95 g\r"


def test_silence_and_nonsense_each_have_their_cure(scale, connect):
    _, heard = connect(ScaleChoice(scale.path, "and"))
    assert "silent" in heard.status(connected=True, silent=True).words
    scale.stream = b"\x00x~\r\n"
    wait_for(lambda: "cannot be read. Check its make" in heard.statuses[-1].words)
    assert heard.garbled
    assert not heard.readings
    scale.stream = frame("and", "2.95")
    heard.status(silent=False)


def test_a_sartorius_that_holds_its_answer_back_is_moving_before_it_is_silent(scale, mocker):
    mocker.patch.object(link, "_MOTION_SECONDS", 0.5)
    mocker.patch.object(link, "_SILENCE_SECONDS", 0.6)
    mocker.patch.object(link, "_LONGEST_MOTION_SECONDS", 2)
    scale.answers = {b"\x1bP\r\n": frame("sartorius", "0.00")}
    heard, motions = Heard(), []
    choice = ScaleChoice(scale.path, "sartorius")
    scale_link = link.ScaleLink(choice, *heard.callbacks, on_motion=motions.append)
    scale_link.poll(True)
    scale_link.start()
    wait_for(lambda: len(heard.readings) > 5)
    scale.answers = {}
    wait_for(lambda: motions)
    assert not heard.statuses[-1].silent
    assert "only while its pan is still" in heard.status(silent=True).words
    scale_link.stop()


def test_a_scale_with_hardware_handshake_is_told_that_it_may_send(scale, mocker):
    opened = mocker.spy(serial.Serial, "open")
    with Connection(scale.path, 1200, Framing.SEVEN_ODD):
        [port] = opened.call_args.args
        assert (port.rts, port.dtr, port.rtscts, port.dsrdtr) == (True, True, False, False)


def test_a_scale_that_takes_nothing_in_does_not_block_the_sender():
    ends = pty.openpty()
    with Connection(os.ttyname(ends[1]), 9600) as port:
        port.wait_for_quiet()
        port.send(b"x" * 1_000_000)
        os.write(ends[0], b"2.95 g\r")
        assert port.receive(30) == b"2.95 g\r"
    for end in ends:
        os.close(end)


def test_a_port_that_select_cannot_watch_is_tried_again(scale, connect, mocker):
    read = mocker.patch("serial.Serial.read", side_effect=ValueError("out of range in select()"))
    scale.stream = frame("kern", "2.95")
    _, heard = connect(ScaleChoice(scale.path, "kern"))
    wait_for(lambda: any("Too many connections" in status.words for status in heard.statuses))
    mocker.stop(read)
    heard.weight("2.95")


def test_a_port_whose_name_is_gone_is_unplugged(scale, connect):
    _, heard = connect(ScaleChoice(scale.path, "kern"), poll=False)
    heard.status(connected=True)
    Path(scale.path).unlink()
    assert "unplugged" in heard.status(connected=False).words


def test_a_busy_port_is_taken_once_it_is_free(scale, connect):
    with Connection(scale.path, 9600):
        _, heard = connect(ScaleChoice(scale.path, "kern"))
        assert "Another program" in heard.status(connected=False).words
    assert heard.status(connected=True).port == scale.path


def test_a_forbidden_port_names_its_group(scale, mocker):
    mocker.patch("serial.Serial", side_effect=serial.SerialException(errno.EACCES, "denied"))
    mocker.patch("grp.getgrgid").return_value.gr_name = "plugdev"
    with pytest.raises(Fault, match="usermod -aG plugdev"):
        Connection(scale.path, 9600)


def test_a_file_or_folder_is_no_port(tmp_path):
    (tmp_path / "notes").write_text("kept")
    for path in (tmp_path, tmp_path / "notes"):
        with pytest.raises(Fault, match="not a serial port"):
            Connection(str(path), 9600)
    assert (tmp_path / "notes").read_text() == "kept"


def test_a_zero_is_not_kept_for_a_scale_that_is_unplugged(scale, connect):
    scale.unplug()
    scale.answers = {b"SI\r\n": frame("mt-sics", "2.95")}
    scale_link, heard = connect(ScaleChoice(scale.path, "mt-sics"))
    scale_link.zero()
    scale.plug_in()
    heard.weight("2.95")
    assert b"Z" not in scale.received


def test_a_new_choice_takes_effect_and_stopping_frees_everything(scale, connect):
    descriptors = set(Path("/dev/fd").iterdir())
    scale.stream = frame("radwag", "2.95")
    scale_link, heard = connect(ScaleChoice(scale.path, "kern"))
    heard.status(profile="kern")
    scale_link.choose(ScaleChoice(scale.path, "radwag"))
    heard.weight("2.95")
    scale_link.stop()
    assert set(Path("/dev/fd").iterdir()) <= descriptors


def test_the_home_built_scale_needs_no_choice(pico, connect):
    pico.unplug()
    pico.answers = {b"I2\r\n": NAME, b"SI\r\n": b"S S  Error 92b\r\n"}
    _, heard = connect(None)
    assert "No scale" in heard.status(connected=False).words
    pico.plug_in()
    heard.reading(kind=ReadingKind.ERROR)
    assert "not calibrated" in heard.status(connected=True, profile="mt-sics").words


def test_another_pico_is_asked_its_name_once_until_it_is_replugged(pico, mocker):
    mocker.patch.object(home_built, "_ANSWER_SECONDS", 0.1)
    pico.answers = {b"I2\r\n": b"I2\r\nNameError: name 'I2' isn't defined\r\n>>> "}
    finder = home_built.Finder()
    assert [finder.find(), finder.find()] == [None, None]
    wait_for(lambda: pico.received == b"I2\r\n")
    pico.unplug()
    finder.find()
    pico.plug_in()
    finder.find()
    wait_for(lambda: pico.received == b"I2\r\n" * 2)


def test_the_simulated_pan_settles_zeroes_and_overloads(connect):
    pan = SimulatedPan()
    pan.start()
    scale_link, heard = connect(pan.choice)
    heard.reading(grams=0, stable=True)
    pan.place(Decimal("3.01"))
    assert heard.reading(grams=Decimal("3.01"), stable=True).step_grams == Decimal("0.01")
    scale_link.zero()
    heard.reading(grams=0, stable=True)
    pan.place(Decimal("1E+99"))
    heard.reading(kind=ReadingKind.OVERLOAD)
    pan.stop()
    heard.status(connected=False)


def test_the_simulated_pan_wobbles_first(connect, mocker):
    clock = mocker.patch("companion.weighin.scale.simulated.monotonic")
    clock.return_value = 0
    pan = SimulatedPan()
    pan.start()
    pan.place(Decimal(3))
    clock.return_value = 0.1
    _, heard = connect(pan.choice)
    assert 3 < heard.reading(stable=False).grams < 5
    pan.stop()
