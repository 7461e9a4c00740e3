"""All that a film shows. The daemon writes it, and the child process follows it."""

from msgspec import Struct

from companion.base.sides import PerSide
from companion.drawing.cards import GameCard
from companion.film.api import ClipType

from .api import Plays

FRAMES_A_SECOND = 30
TITLE_SECONDS, ENDING_SECONDS = 2.5, 3.5
MOST_BITS_A_SECOND = 3_000_000  # of the picture


class Banner(Struct, frozen=True):
    """The score bar, and the caption under it."""

    score: PerSide[int]
    status: str
    caption: str


class Shot(Struct, frozen=True):
    """A stretch of one clip. Its times are seconds into the clip, whose last frame may be held."""

    play: int
    file: str
    type: ClipType
    start: float
    run_end: float
    end: float
    during: Banner
    after: Banner  # once the run has ended
    speed: float = 1.0

    @property
    def frames(self) -> int:
        return round((self.end - self.start) / self.speed * FRAMES_A_SECOND)


class Script(Struct, frozen=True):
    plays: Plays
    title: GameCard
    shots: list[Shot]
    ending: GameCard
    plays_ended: int  # in the game, filmed or not

    def has_clip(self, file: str) -> bool:
        return any(shot.file == file for shot in self.shots)

    @property
    def seconds(self) -> float:
        frames = sum(shot.frames for shot in self.shots)
        return TITLE_SECONDS + frames / FRAMES_A_SECOND + ENDING_SECONDS

    @property
    def most_bytes(self) -> int:
        """A shot may overspend by a second's worth. A tenth more holds the sound and the index."""
        return round((self.seconds + len(self.shots)) * MOST_BITS_A_SECOND / 8 * 1.1)
