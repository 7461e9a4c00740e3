"""Films on a running box."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from companion.film import room
from companion.film.making import job, service
from tests.film.cameras import clips_of
from tests.film.films import film_path, frame_at, give_clip, once_over
from tests.film.footage import clip
from tests.league.pages.records import PHONE, tap
from tests.processes import children, is_alive
from tests.running import eventually


def with_a_play(box):
    box.to_first_down()
    box.do("result", spot=27)
    give_clip(box, 2, clip())
    return film_path(box)


def hold_the_switch(daemon):
    daemon.press(switch := f"{daemon.to_set()['possession']}_switch")
    eventually(lambda: daemon.state["board"]["running"])
    return switch


def film_files(box):
    return sorted(path.suffix for path in box.data.rglob("*film*"))


def refusal(box, path, body):
    status, reply = box.request(path, body)
    assert status == 409, reply
    return reply["error"]


def test_a_film_that_cannot_be_begun_says_why(no_box, mocker):
    no_box.to_first_down()
    assert "No finished play" in refusal(no_box, film_path(no_box), b"")
    assert no_box.request(f"{film_path(no_box)}.mp4")[0] == 404
    assert no_box.request("/api/games/99/film", {})[0] == 404
    path = with_a_play(no_box)
    assert no_box.request(path, {"plays": "some"})[0] == 400
    assert no_box.request(path, b"", {"Authorization": None})[0] == 401
    assert "No touchdown" in refusal(no_box, path, {"plays": "touchdowns"})
    mocker.patch.object(room, "MOST_BYTES", 10**6)
    assert "share of the disk" in refusal(no_box, path, {})
    mocker.patch.object(service, "find_spec", lambda name: name != "av")
    assert "pip install av" in refusal(no_box, path, {}) == no_box.get(path)["how_to_get"]
    mocker.patch.object(service.systemd, "starts_us_again", return_value=True)
    assert "put its card in the laptop" in no_box.get(path)["how_to_get"]


@pytest.mark.release
def test_a_removed_clip_takes_with_it_only_a_film_that_shows_it(no_box):
    path = with_a_play(no_box)
    no_box.post(path, {})
    assert once_over(no_box, path)["made"]
    give_clip(no_box, 1, clip())
    game = path.removesuffix("/film")
    unused, shown = (f"{game}/clips/{each['file']}/remove" for each in clips_of(no_box))
    assert no_box.request(shown, {}, {"Authorization": None})[0] == 401
    for _ in range(2):
        no_box.post(unused, {})
    assert len(clips_of(no_box)) == 1 and no_box.get(path)["made"]
    no_box.post(shown, {})
    assert clips_of(no_box) == film_files(no_box) == []


@pytest.mark.release
def test_a_film_waits_for_the_board_but_not_for_ever_and_fails_cleanly(daemon, mocker):
    path = with_a_play(daemon)
    (daemon.data / service.DRAFT_NAME).symlink_to("/dev/full")
    switch = hold_the_switch(daemon)
    daemon.post(path, {})
    assert (
        eventually(lambda: (now := daemon.get(path)["making"])["is_paused"] and now)["progress"]
        == 0
    )
    mocker.patch.object(job, "LONGEST_PAUSE_SECONDS", 0)
    assert "No space left" in once_over(daemon, path)["failure"] and film_files(daemon) == []

    mocker.stopall()
    daemon.post(path, {})
    for each in daemon.data.glob("clips/*/*"):
        each.unlink()
    daemon.release(switch)
    assert "were removed" in once_over(daemon, path)["failure"] and film_files(daemon) == []


@pytest.mark.release
@pytest.mark.own_process
def test_a_coach_makes_a_film_and_nothing_takes_it_from_him(daemon, visit, check_page):
    path = with_a_play(daemon)
    give_clip(daemon, 1, clip()[:-900])
    daemon.do("correct", period=2, plays_run=11)
    daemon.do("result", spot=28)
    page = visit("/referee", size=PHONE)
    page.get_by_role("link", name="Post").click()
    page.get_by_role("button", name="Make the film").dblclick()
    made = eventually(lambda: daemon.get(path)["made"], 200)
    expect(page.get_by_text(f"play 1 ({made['left_out'][0]['file']}) is left out")).to_be_visible()
    check_page(page)
    film = daemon.get(f"{path}.mp4")
    assert frame_at(film, 3).getpixel((900, 100)) == pytest.approx((0, 128, 0), abs=6)
    assert daemon.request(f"{path}.mp4", headers={"Range": "bytes=4-7"}) == (206, b"ftyp")
    daemon.do("correct", score={"away": 3})
    expect(page.get_by_text("record has been changed since")).to_be_visible()

    daemon.do("choose", choice="receive")
    daemon.do("result")
    switch = hold_the_switch(daemon)
    tap(page, "Make it again")
    expect(page.get_by_text("paused while the board runs")).to_be_visible()
    tap(page, "Cancel")
    expect(page.get_by_text("stopped before it was finished")).to_be_visible()
    page.close()

    others = {*children(daemon.process.pid)}
    with ThreadPoolExecutor(2) as pool:
        assert all(each["making"] for each in pool.map(daemon.post, [path] * 2, [{}, b""]))
    [child] = {*children(daemon.process.pid)} - others
    daemon.release(switch)
    eventually(lambda: ".part" in film_files(daemon), 200)
    assert os.getpriority(os.PRIO_PROCESS, child) >= 10
    daemon.stop(signal.SIGKILL)
    eventually(lambda: not is_alive(child), 200)
    assert film_files(daemon) == [".json", ".mp4"]
    assert daemon.start().get(f"{path}.mp4") == film and daemon.get(path)["making"] is None
