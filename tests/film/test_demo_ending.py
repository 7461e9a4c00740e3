import asyncio

import av

from companion.base.sides import PerSide, Side
from companion.daemon.demos.camera import DrawingCamera
from companion.daemon.demos.drawn_board import SIZE, DrawnBoard
from companion.daemon.demos.ending import replay_and_film
from companion.film.frames import frame_seconds
from companion.film.making.service import how_to_get_pyav
from tests.film.cameras import clips_of, run_board


def test_without_pyav_the_demo_has_its_replay_and_says_how_to_get_the_film(daemon, mocker):
    async def end():
        camera = DrawingCamera(started.console.camera, daemon.data, board)
        await camera.film_the_last_run(100)
        return [news async for news in replay_and_film(started, 0)]

    mocker.patch("companion.film.making.service.find_spec", return_value=None)
    started, board = daemon.launched.started, DrawnBoard(PerSide("blue", "red"))
    board.line_up(Side.HOME, 20, is_kick=False)
    daemon.to_first_down()
    daemon.to_set()
    run_board(daemon)
    daemon.do("result", spot=100, outcome="touchdown")
    assert asyncio.run(end())[-1] == f"There is no film. {how_to_get_pyav()}"

    [clip] = clips_of(daemon)
    assert daemon.state["camera"]["replay"]["play"] == clip["play"]
    [path] = daemon.data.rglob(clip["file"])
    with av.open(path) as container:
        frames = [(each.time, (each.width, each.height)) for each in container.decode(video=0)]
    assert frames == [(seconds, SIZE) for seconds in frame_seconds(path)] != []
