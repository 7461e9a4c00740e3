"""Who could be a post's MVP, who is suggested, and whom the coach has chosen."""

from collections.abc import Iterable

from msgspec import Struct

from companion.base.sides import Side
from companion.game.model.players import player_label

from .edits import MvpChoice
from .recap.grammar import sentence
from .recap.lines import deeds, worth_of
from .recap.story import Story


class MvpCandidate(Struct, frozen=True):
    key: str
    name: str  # with his number
    team: str
    deeds: str  # such as "carried five times for 62 yards"; it may be empty


class MvpBallot(Struct, frozen=True):
    candidates: list[MvpCandidate]  # the likeliest first
    suggested: MvpCandidate | None
    chosen: MvpChoice | None

    @property
    def winner(self) -> MvpCandidate | None:
        if self.chosen is None:
            return self.suggested
        listed = (each for each in self.candidates if each.key == self.chosen.player)
        typed = MvpCandidate("", self.chosen.name, "", "") if self.chosen.name else None
        return next(listed, typed)

    def citation(self) -> str:
        """Empty if there is no MVP."""
        if (mvp := self.winner) is None or not mvp.team:
            return mvp.name if mvp else ""
        return sentence(f"{mvp.name} ({mvp.team}) {mvp.deeds}") if mvp.deeds else mvp.name


def ballot(stories: Iterable[Story], chosen: MvpChoice | None) -> MvpBallot:
    """It suggests the best player of a side that is not behind; if it has none, the best of all."""
    ranked = []
    for story in stories:
        for side in Side:
            is_behind = story.margin > 0 and side is not story.ahead
            for line in story.game.players[side]:
                key = f"{story.game_id} {side} {line.number or line.name}"
                name, team = player_label(line.number, line.name), story.game.names[side]
                candidate = MvpCandidate(key, name, team, deeds(line, story.has_yards))
                worth = worth_of(line)
                ranked.append(((worth >= 2, not is_behind, worth), candidate))
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    suggested = next((candidate for (*_, worth), candidate in ranked if worth > 0), None)
    return MvpBallot([candidate for _, candidate in ranked], suggested, chosen)
