from io import BytesIO

import av
import pytest

from companion.film.frames import frame_seconds
from tests.film.cameras import clips_of, run_board, send_clip
from tests.film.footage import clip

KINDS = ("webm", "mp4")


def decoded_seconds(content):
    with av.open(BytesIO(content)) as container:
        return [frame.time for frame in container.decode(video=0)]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")

    def seconds_in(kind, content):
        (path := folder / f"clip.{kind}").write_bytes(content)
        return frame_seconds(path)

    return seconds_in


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("options", [{"uneven": True}, {"sound": False, "seconds": 9}])
def test_each_frame_is_when_a_decoder_says(read, kind, options):
    content = clip(f"video/{kind}", size=(32, 32), **options)
    assert read(kind, content) == pytest.approx(decoded_seconds(content), abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_clip_gives_what_can_be_read(read, kind):
    content = clip(f"video/{kind}", size=(32, 32), seconds=0.3, run=(0, 0.1))
    for at in range(0, len(content), 61):
        for damage in (b"\0" * 4, b"\1", b"\xff" * 4):
            seconds = read(kind, content[:at] + damage + content[at + len(damage) :])
            assert seconds == sorted(seconds)
    assert 0 < len(read(kind, content[:-400])) <= len(read(kind, content))


def test_a_page_can_read_a_clips_frames_and_ask_for_its_replay(daemon):
    game = f"/api/games/{daemon.to_first_down()['game_id']}"
    daemon.to_set()
    content = clip(uneven=True)
    send_clip(daemon, run_board(daemon), content, type="video/webm")
    [sent] = clips_of(daemon)
    frames = daemon.get(f"{game}/clips/{sent['file']}/frames")["seconds"]
    assert frames == pytest.approx(decoded_seconds(content))
    assert daemon.request(f"{game}/clips/9{sent['file']}/frames")[0] == 404

    for serial in (1, 2):
        daemon.post(f"{game}/replay", {"play": 2})
        assert daemon.state["camera"]["replay"] == {
            "serial": serial,
            "game": sent["game"],
            "play": 2,
        }
    assert daemon.request(f"{game}/replay", {"play": 1})[1]["error"] == "Play 1 has no clip."
    assert daemon.request("/api/games/999/replay", {"play": 2})[0] == 404


def test_a_track_of_a_recorded_mp4_loses_the_length_that_chromium_gets_wrong(daemon):
    game = f"/api/games/{daemon.to_first_down()['game_id']}"
    daemon.to_set()
    right = clip("video/mp4")
    at = right.index(b"mdhd") + 20
    send_clip(daemon, run_board(daemon), right[:at] + (2000).to_bytes(4) + right[at + 4 :])
    assert daemon.get(f"{game}/clips/{clips_of(daemon)[0]['file']}") == right
