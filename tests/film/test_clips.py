"""Clips on a running box."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

from companion.daemon.backups.restoring import restore
from companion.film import camera, keeper, room
from tests.film.cameras import clips_of, framed, run_board, send_clip
from tests.running import eventually


def to_the_snap(daemon):
    daemon.to_first_down()
    return daemon.to_set()


def files_of(daemon):
    return [path.name for path in daemon.data.rglob("*") if path.suffix in (".mp4", ".part")]


def test_a_clip_counts_once_and_stays_with_its_play_and_its_game(daemon, tmp_path):
    game = f"/api/games/{to_the_snap(daemon)['game_id']}"
    first, second = run_board(daemon), run_board(daemon)
    daemon.do("result", spot=25)
    daemon.stop()
    serial = daemon.start().state["camera"]["clips"]
    for run, size in ((second, 200), (first, 100), (first, 300)):
        assert send_clip(daemon, run, framed(size))[0] == 200
    assert daemon.state["camera"]["clips"] == serial + 2
    daemon.do("resume")
    daemon.do("undo")
    daemon.do("result", spot=26)
    daemon.post(f"{game}/plays/2", {"runner": 30})
    found = clips_of(daemon)
    assert [(each["play"], each["size_bytes"]) for each in found] == [(2, 128), (2, 228)]
    assert (found[0]["run_start_seconds"], found[0]["run_end_seconds"]) == (0.5, 1.5)
    path = f"{game}/clips/{found[0]['file']}"
    assert daemon.request(path, headers={"Range": "bytes=4-7"}) == (206, b"ftyp")
    assert daemon.headers["Content-Type"] == "video/mp4"
    assert daemon.request("/api/games/99/clips")[0] == 404

    signed_in = {"Authorization": f"Bearer {daemon.env['COMPANION_PASSCODE']}"}
    (backup := tmp_path / "b.zip").write_bytes(daemon.request("/api/backup", None, signed_in)[1])
    assert not [name for name in ZipFile(backup).namelist() if "clip" in name]
    lost_id, lost = to_the_snap(daemon)["game_id"], run_board(daemon)
    send_clip(daemon, lost)
    daemon.stop()
    restore(backup, daemon.data)
    assert to_the_snap(daemon.start())["game_id"] == lost_id
    assert clips_of(daemon) == [] and clips_of(daemon, found[0]["game"]) == found

    space = daemon.get("/api/clips")
    kept, stray = space["games"]
    assert (space["size_bytes"], kept["title"], stray["game"]) == (484, "Lions at Bears", None)
    assert daemon.request("/api/clips/remove", {"uid": "../../data"})[0] == 400
    for _ in range(2):
        daemon.post("/api/clips/remove", {"uid": stray["uid"]})
    assert daemon.get("/api/clips")["games"] == [kept]
    assert send_clip(daemon, lost)[1]["code"] == "bad_clip"


def test_a_clip_is_refused_by_its_cause_and_leaves_the_games_their_room(daemon, mocker):
    def refusal(run, content=None, **label):
        status, reply = send_clip(daemon, run, content, **label)
        return f"{status} {reply['error']}"

    to_the_snap(daemon)
    uid, _, place = (run := run_board(daemon)).partition(".")
    assert refusal(run, framed()[:-1]) == "400 The clip is cut short or damaged."
    assert "is something else" in refusal(run, type="video/webm")
    assert refusal(run, type="text/html").startswith("400 type: ")
    assert refusal(run, start="nan").startswith("400 start: ")
    assert refusal(run, start=2) == "400 the run cannot end before it starts"
    assert refusal(f"../{run}").startswith("400 run: ")
    for unknown in (f"{uid}.2-999999-0", f"{uid}.99{place}", f"x{run}"):
        assert refusal(unknown) == "400 The clip is of no run that the box has on record."
    mocker.patch.object(room, "LARGEST_CLIP_BYTES", 2**20)
    assert refusal(run, framed(2**20)) == "413 A clip may take 1 MiB at most."

    disk, usage = shutil.disk_usage(daemon.data), mocker.patch.object(shutil, "disk_usage")
    for tight in (disk._replace(free=room.ROOM_FOR_GAMES_BYTES), disk._replace(total=500)):
        usage.return_value = tight
        assert refusal(run).startswith("409 Clips have filled their share")
    usage.return_value = disk
    mocker.patch.object(keeper.clips, "sync_file", side_effect=OSError(28, "No space left"))
    assert refusal(run) == "503 The folder of clips cannot be used: No space left."
    assert files_of(daemon) == [] and daemon.do("result", spot=25)["saved"]


def test_nothing_is_stored_while_the_board_runs(daemon, mocker):
    to_the_snap(daemon)
    run, looks = run_board(daemon), mocker.spy(keeper.asyncio, "sleep")
    daemon.press("home_switch")
    eventually(lambda: daemon.state["board"]["running"])
    with ThreadPoolExecutor() as sender:
        sent = sender.submit(send_clip, daemon, run)
        eventually(lambda: looks.call_args_list.count(mocker.call(keeper.LOOK_SECONDS)) > 3)
        assert files_of(daemon) == []
        daemon.release("home_switch")
    assert sent.result()[0] == 200 and len(files_of(daemon)) == 1


def test_a_warm_up_is_not_filmed_and_a_silent_camera_is_lost_until_the_next_game(daemon, mocker):
    daemon.to_first_down()
    daemon.do("warm_up")
    daemon.press("home_switch")
    assert (
        eventually(lambda: (now := daemon.state)["board"]["running"] and now)["camera"]["run"]
        is None
    )
    daemon.release("home_switch")
    daemon.do("end_warm_up")

    daemon.post("/api/camera/status", {"status": "filming"})
    assert daemon.do("new_game")["camera"]["status"] == "filming"
    mocker.patch.object(camera, "SILENCE_SECONDS", 0)
    assert daemon.do("toss", winner="home")["camera"]["status"] == "lost"
    assert daemon.do("new_game")["camera"]["status"] == "off"


def test_the_run_that_teaches_the_boards_sound_is_not_filmed(no_box):
    def state_after(**heard):
        no_box.post("/api/camera/heard", {"listener": "laptop", **heard})
        return no_box.state

    no_box.to_first_down()
    lesson = state_after(now=3, began=1, learning=True)
    assert lesson["board"]["running"] and lesson["camera"]["run"] is None
    assert state_after(now=3.1, began=1, ended=3)["camera"]["run"] is None
    assert state_after(now=3.2, began=3.1)["camera"]["run"]


def test_a_hub_and_its_phone_tables_have_no_camera(hub):
    table = hub.phone_table()
    assert table.state["camera"] is None and clips_of(table) == []
    assert hub.request("/api/camera-link", {})[0] == 404
