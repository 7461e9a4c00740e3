"""Puts a game's post together."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from companion.base.sides import PerSide, Side
from companion.drawing.cards import CardTeam, GameCard
from companion.game.model.commands import Play
from companion.game.reports.report import GameReport, PlayLine

from .box_score import box_score, line_score
from .document import Block, Heading, Lines, Paragraph, PlacedPhoto, Post, paragraphs
from .edits import PostEdits, paragraphs_of
from .mvp import MvpBallot, ballot
from .recap.flow import flow
from .recap.grammar import sentence
from .recap.lines import AND_ALSO, best_lines
from .recap.opening import headline, lead_sentence
from .recap.scoring_words import described
from .recap.story import ScoringPlay, Story


class Occasion(NamedTuple):
    """What the league knows of a game. Each text may be empty."""

    facts: list[str]  # such as its competition, its round and its day
    meaning: str  # for the standings
    prize: str  # the competition that it has won
    logos: PerSide[str | None]
    stand_ins: PerSide[str]  # the teams' short names


def game_post(story: Story, occasion: Occasion, edits: PostEdits) -> Post:
    game, mvp = story.game, ballot([story], edits.mvp)
    numbered = [(e.play, PlacedPhoto(e.file, n, e.caption)) for n, e in enumerate(edits.photos, 1)]
    plays = {line.number: line for line in game.plays if line.play}
    of_plays = [(plays[play], photo) for play, photo in numbered if play in plays]
    recap = [lead_sentence(story), *flow(story), best_lines(story), occasion.meaning]
    blocks = [
        *paragraphs([*recap, *paragraphs_of(edits.words)]),
        *(photo for play, photo in numbered if play not in plays),  # its play may have been undone
        *_section("Scoring", [*_scoring(story, of_plays)]),
        *_section("Plays in pictures", [*_other_plays(game, of_plays)]),
        *_section("Box score", box_score(story)),
        *_section("MVP" if story.is_over else "MVP so far", paragraphs([mvp.citation()])),
    ]
    return Post(
        headline=headline(story, occasion.prize),
        dateline=" · ".join(occasion.facts),
        blocks=blocks,
        words=edits.words,
        photos=edits.photos,
        mvp=mvp,
        card=_card(story, occasion, mvp),
    )


def card_footer(mvp: MvpBallot) -> tuple[str, ...]:
    if mvp.winner is None:
        return ()
    return "MVP", mvp.winner.name, mvp.winner.deeds.partition(AND_ALSO)[0]


def _section(title: str, blocks: list[Block]) -> list[Block]:
    return [Heading(title), *blocks] if blocks else []


def _scoring(story: Story, photos: list[tuple[PlayLine, PlacedPhoto]]) -> Iterator[Block]:
    """Each period's scores, and then their photos."""
    game = story.game
    if story.periods:
        yield line_score(story)
    told = [(each.line, _score_line(story, each)) for each in story.scores]
    told = told or [(line, line.words) for line in game.scoring]  # with their corrections
    for name, own in groupby(told, lambda pair: pair[0].period_name):
        yield Lines(name, [words for _, words in own])
        yield from (photo for line, photo in photos if line.points and line.period_name == name)


def _score_line(story: Story, score: ScoringPlay) -> str:
    names, attempt = story.game.names, score.attempt
    play = described(story, score).split(" ", 1)[1]
    if attempt and not attempt.points:
        play += " (kick failed)" if attempt.play is Play.EXTRA_POINT else " (try failed)"
    standing = ", ".join(f"{names[side]} {score.after[side]}" for side in Side)
    return f"{names[score.side]}: {sentence(play[0].upper() + play[1:])} {standing}"


def _other_plays(game: GameReport, photos: list[tuple[PlayLine, PlacedPhoto]]) -> Iterator[Block]:
    for line in game.plays:
        if own := [photo for of, photo in photos if of is line and not line.points]:
            yield Paragraph(f"{line.period_name}, {line.situation}: {line.words}")
            yield from own


def _card(story: Story, occasion: Occasion, mvp: MvpBallot) -> GameCard:
    game = story.game
    status = "Half-time" if story.is_half_time else game.status
    if story.is_over and story.overtimes:
        status += f" / {game.line_score[-1].period}"

    def team(side: Side) -> CardTeam:
        points = ("L" if side is game.forfeit else "W") if game.forfeit else str(game.score[side])
        looks = game.teams[side].color, occasion.logos[side]
        has_lost = game.winner == side.other
        return CardTeam(game.names[side], occasion.stand_ins[side], *looks, points, has_lost)

    return GameCard(
        " · ".join(occasion.facts),
        "Forfeit" if game.forfeit else status,
        (team(Side.HOME), team(Side.AWAY)),
        [(each.period, each.home, each.away) for each in story.periods if not game.forfeit],
        card_footer(mvp),
    )
