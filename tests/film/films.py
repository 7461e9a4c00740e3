"""Games with clips, and what their films hold."""

from io import BytesIO

import av

from companion.film import clips
from companion.film.runs import RunId
from tests.running import eventually


def give_clip(box, play, content, kind="video/webm", run=(0.5, 1.0), serial=0):
    """To the game on the table. It goes straight to the disk, so nothing checks it."""
    uid = box.get(f"/api/games/{box.state['game_id']}")["uid"]
    (draft := box.data / "given").write_bytes(content)
    clips.keep(box.data, RunId(uid, play, 0, serial), kind, *run, draft)


def film_path(box):
    return f"/api/games/{box.state['game_id']}/film"


def once_over(box, path, patience_seconds=200):
    return eventually(lambda: not (state := box.get(path))["making"] and state, patience_seconds)


def frame_at(film, seconds):
    with av.open(BytesIO(film)) as opened:
        opened.seek(round(seconds * av.time_base))
        return next(e for e in opened.decode(video=0) if e.time >= seconds - 0.001).to_image()
