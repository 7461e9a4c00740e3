"""Makes a table's films, one at a time."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from companion.base.errors import Reason, Refusal
from companion.drawing.cards import GameCard
from companion.film import clips, room
from companion.game.history.sequence import GameRecord
from companion.system import systemd

from . import editing, films
from .api import FilmState, MadeFilm, Plays
from .job import FilmJob
from .messages import Order
from .script import Script

DRAFT_NAME = "film.part"  # always the same, so that power cuts leave no more than one

_NOTHING_FILMED = {
    "all": "No finished play of this game has a clip.",
    "highlights": "No score, turnover or long gain of this game has a clip.",
    "touchdowns": "No touchdown of this game has a clip.",
}


def how_to_get_pyav() -> str | None:
    """None if it is installed."""
    if find_spec("av"):
        return None
    if systemd.starts_us_again():
        return (
            "This box lacks the part that makes films. Shut it down, put its card in the laptop, "
            "and prepare it there as for an upgrade, which keeps your games. The box then fetches "
            "the part, if it has the internet."
        )
    command = "uv tool install --reinstall '.[film]'"
    if find_spec("pip"):
        command = f'"{sys.executable}" -m pip install av'
    return (
        "This computer lacks the part that makes films. On Windows, the set-up program has it. "
        f"Otherwise, type this in a terminal, in the companion's folder: {command}"
    )


class FilmMaker:
    """For any thread but the table's. Its methods wait for the disk, and raise OSError."""

    def __init__(
        self,
        folder: Path,
        logos_folder: Path,
        card_of: Callable[[int], GameCard],
        is_board_running: Callable[[], bool],
    ) -> None:
        """`card_of` gives the picture of a game's result, by the game's id."""
        self._folder, self._logos_folder, self._card_of = folder, logos_folder, card_of
        self._is_board_running = is_board_running
        self._job: FilmJob | None = None  # the latest
        self._game_id = 0  # of that job
        self._lock = threading.Lock()
        with suppress(OSError):
            (folder / DRAFT_NAME).unlink()

    def state(self, game: GameRecord) -> FilmState:
        job = self._job_for(game)
        making = job.progress if job else None  # first, so that a film that has just ended is found
        scripts, made = self._scripts(game), None
        if film := films.film_in(clips.folder_of(self._folder, game)):
            plays, outcome = film.script.plays, film.outcome
            outdated = (
                editing.why_outdated(film.script, scripts[plays]) if scripts else editing.CHANGED
            )
            made = MadeFilm(
                film.version, plays, outcome.seconds, film.size_bytes, outcome.left_out, outdated
            )
        filmed = {plays: len({shot.play for shot in own.shots}) for plays, own in scripts.items()}
        return FilmState(filmed, making, made, job.failure if job else None, how_to_get_pyav())

    def path_of(self, game: GameRecord) -> Path | None:
        game_folder = clips.folder_of(self._folder, game)
        return game_folder / film.file if (film := films.film_in(game_folder)) else None

    def start(self, game: GameRecord, plays: Plays) -> None:
        """To ask for the film that is being made changes nothing. Raises Refusal."""
        if words := how_to_get_pyav():
            raise Refusal(words)
        script = self._scripts(game).get(plays)
        if not (script and script.shots):
            raise Refusal(_NOTHING_FILMED[plays])
        with self._lock:
            if making := self._job and self._job.progress:
                if self._game_id == game.id and making.plays == plays:
                    return
                words = f"A film of game {self._game_id} is being made. Wait for it, or cancel it."
                raise Refusal(words, Reason.TOO_SOON)
            room.check_room(self._folder, script.most_bytes)
            game_folder, draft = clips.folder_of(self._folder, game), self._folder / DRAFT_NAME
            order = Order(script, str(game_folder), str(self._logos_folder), str(draft))
            self._job, self._game_id = FilmJob(order, self._is_board_running), game.id

    def cancel(self, game: GameRecord) -> None:
        if job := self._job_for(game):
            job.cancel()

    def remove_clip(self, game: GameRecord, file: str) -> None:
        """It may show something private, so a film that has it goes too."""
        game_folder = clips.folder_of(self._folder, game)
        if (job := self._job_for(game)) and job.order.script.has_clip(file):
            job.cancel()
        if (film := films.film_in(game_folder)) and film.script.has_clip(file):
            films.remove(game_folder)
        (game_folder / file).unlink(missing_ok=True)

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _job_for(self, game: GameRecord) -> FilmJob | None:
        with self._lock:
            return self._job if self._game_id == game.id else None

    def _scripts(self, game: GameRecord) -> dict[Plays, Script]:
        """Empty for a game with no clips, as most are."""
        own = clips.clips_of(self._folder, game)
        return editing.scripts_for(game, own, self._card_of(game.id)) if own else {}
