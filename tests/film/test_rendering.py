"""The pictures and the sound of a film. They are made small here, and in this process."""

import socket
from array import array
from io import BytesIO

import av
import pytest

from companion.base.errors import Fault
from companion.base.sides import PerSide
from companion.drawing.cards import CardTeam, GameCard
from companion.film.making import footage, framing, graphics, rendering
from companion.film.making.messages import Order
from companion.film.making.script import Banner, Script, Shot
from tests.film.films import frame_at
from tests.film.footage import clip

TEAMS = tuple(CardTeam(name, "Home", "#d7322b", None, "7", False) for name in ("東京", "ช้างศึก"))
CARD = GameCard("", "Final", TEAMS, [], ())
BANNER = Banner(PerSide(0, 7), "1st", "Run")
TITLE_SECONDS = 0.2


@pytest.fixture
def render(tmp_path, mocker):
    """Each clip is shown for 1.5 s, and its name says what it was sent as."""
    mocker.patch.multiple(framing, WIDE=(640, 360), UPRIGHT=(360, 640))
    mocker.patch.multiple(
        rendering, TITLE_SECONDS=TITLE_SECONDS, ENDING_SECONDS=0.2, gc=mocker.Mock()
    )

    def film_of(clips, speed=1.0, run_end=1.0):
        shots = []
        for play, (name, content) in enumerate(clips.items(), 1):
            (tmp_path / name).write_bytes(content)
            kind = f"video/{name.rpartition('.')[2]}"
            end = max(1.5, run_end)
            shots.append(Shot(play, name, kind, 0, run_end, end, BANNER, BANNER, speed))
        script, draft = Script("all", CARD, shots, CARD, 9), tmp_path / "film"
        order = Order(script, str(tmp_path), str(tmp_path), str(draft))
        outcome = rendering.Rendering(order, lambda _: None).write()
        assert draft.stat().st_size <= script.most_bytes
        return draft.read_bytes(), {each.file: each.reason for each in outcome.left_out}

    return film_of


def beginnings(times, gap_seconds=0.2):
    return [
        at for before, at in zip([-1, *times], times, strict=False) if at - before > gap_seconds
    ]


def runs_seen_and_heard(film):
    with av.open(BytesIO(film)) as opened:
        frames = [*opened.decode(video=0, audio=0)]
    seen, heard = [], []
    for frame in frames:
        if isinstance(frame, av.AudioFrame):
            samples = array("f", bytes(frame.planes[0]))[: frame.samples : 7]
            heard += [frame.time + 7 * n / frame.rate for n, e in enumerate(samples) if e > 0.2]
        elif frame.time >= TITLE_SECONDS:
            middle = frame.height // 2 * frame.planes[0].line_size + frame.width // 2
            seen += [frame.time] * (memoryview(frame.planes[0])[middle] > 220)
    return beginnings(seen), beginnings(heard)


def test_clips_of_every_kind_are_upright_and_in_step_in_a_file_that_phones_play(render):
    upright = {"size": (90, 160)}
    film, left_out = render(
        {
            "silent.webm": clip(sound=False, turned=180, **upright),
            "turned.mp4": clip("video/mp4", turned=-90, **upright),
            "uneven.webm": clip(uneven=True, turned=90, **upright),
            "wide.mp4": clip("video/mp4", size=(162, 122)),
        }
    )
    assert left_out == {} and film.index(b"moov") < film.index(b"mdat")
    with av.open(BytesIO(film)) as opened:
        video, audio = (stream.codec_context for stream in opened.streams)
        assert (video.name, video.profile, video.pix_fmt) == ("h264", "Main", "yuv420p")
        assert (video.width, video.height, audio.name, audio.profile) == (360, 640, "aac", "LC")
        frames = [(frame.time, frame.rotation) for frame in opened.decode(video=0)]
    assert frames == [(pytest.approx(n / 30), 0) for n in range(192)]
    for at in (0.5, 2, 3.5):
        picture = frame_at(film, at)
        assert min(picture.getpixel((40, 40))) > 240
        assert picture.getpixel((320, 40)) == pytest.approx((0, 128, 0), abs=6)
    seen, heard = runs_seen_and_heard(film)
    assert seen == pytest.approx([0.7, 2.2, 3.7, 5.2], abs=0.04)
    assert heard == pytest.approx(seen[1:], abs=0.04)


def test_slow_motion_keeps_its_sound_in_step(render):
    seen, heard = runs_seen_and_heard(render({"a.webm": clip()}, speed=0.5)[0])
    assert seen == pytest.approx([1.2], abs=0.04) and heard == pytest.approx([1.2], abs=0.04)


def test_each_clip_that_is_no_good_is_left_out_whole_and_by_name(render, mocker):
    mocker.patch.object(footage, "LARGEST_CLIP_BYTES", 100_000)
    good, mp4 = clip(), clip("video/mp4")
    pictures_at = mp4.index(b"mdat") + 4
    bad = {
        "cut.webm": (good[:-900], "cut short"),
        "cut.mp4": (mp4[: len(mp4) // 2], "cut short"),
        "empty.webm": (b"", "something else"),
        "mislabelled.mp4": (good, "something else"),
        "large.webm": (good + bytes(100_000), "too large"),
        "vast.mp4": (clip("video/mp4", seconds=0.03, size=(2400, 1800)), "too large"),
        "brief.webm": (clip(seconds=0.7, color="red"), "ends before its run"),
        "scrambled.mp4": (mp4[:pictures_at] + b"\xee" * 900 + mp4[pictures_at + 900 :], "played"),
    }
    clips = {name: content for name, (content, _) in bad.items()}
    film, left_out = render({**clips, "good.webm": good}, run_end=2)
    assert [name for name, (_, why) in bad.items() if why not in left_out.get(name, "")] == []
    with av.open(BytesIO(film)) as opened:
        assert opened.streams.video[0].frames == 72
    assert runs_seen_and_heard(film) == (pytest.approx([0.7], abs=0.04),) * 2
    with pytest.raises(Fault, match=r"No clip could be used. Play 1, cut\.webm: .* cut short"):
        render({"cut.webm": good[:-900]})


def test_no_clip_can_have_another_file_or_an_address_opened(render, tmp_path, mocker, monkeypatch):
    """Even if it got past the check of its container."""
    mocker.patch.object(footage, "check_container")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.mp4").write_bytes(clip("video/mp4", color="red"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/private.mp4"
        lists = [
            form.format(target).encode()
            for target in ("private.mp4", f"file://{tmp_path}/private.mp4", address)
            for form in (
                "ffconcat version 1.0\nfile '{}'\n",
                "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n",
            )
        ]
        clips = {f"{n}.{kind}": each for n, each in enumerate(lists) for kind in ("webm", "mp4")}
        _, left_out = render({**clips, "good.webm": clip()})
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert left_out.keys() == clips.keys()


def test_a_long_caption_stays_inside_an_upright_film():
    strip = graphics.strip(
        Banner(PerSide(199, 0), "Overtime 12", "W" * 60 + " ช้างศึก" * 30), TEAMS, 720
    )
    left, _, right, _ = strip.getbbox()
    assert (left, right) == (graphics.MARGIN, pytest.approx(720 - graphics.MARGIN, abs=1))
    assert strip.height < 240
