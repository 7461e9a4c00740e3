"""A result's history and appeals, and the games that are offered to a competition."""

from collections.abc import Iterator
from datetime import timedelta

from aiohttp import web

from companion.league.games.archive import GameHeading
from companion.league.games.routes import GAME, stored_game
from companion.league.routes import LEAGUE, archive_for, league_routes, league_version

from . import history, offers, words
from .api import CompetitionDetail
from .draw import Draw, EntrantNames
from .result_api import AppealOrRuling, GameOffer, GameOffers, History, HistoryLine, OfferAnswer
from .routes import COMPETITION, as_changed, competition_id_in, draw_in

routes = league_routes()


@routes.get(f"{COMPETITION}/history", cache_key=league_version)
def result_history(request: web.Request) -> History:
    """Each change to a result with its reason, and each appeal and ruling, newest first."""
    competition = draw_in(request).competition
    names = EntrantNames(competition, request.app[LEAGUE].latest.teams)
    lines = (
        HistoryLine(
            e.on, competition.matchup_id(e.key), e.kind, words.history_words(e, names), e.remark
        )
        for e in reversed(competition.history)
    )
    return History([*lines])


@routes.post(f"{COMPETITION}/appeals")
async def appeal(request: web.Request, body: AppealOrRuling) -> CompetitionDetail:
    """Notes an `appeal` against a matchup's result, or the `ruling` that ends it."""
    league, competition_id = request.app[LEAGUE], competition_id_in(request)
    note = history.with_appeal if body.appeal.strip() else history.with_ruling
    said, on = body.appeal.strip() or body.ruling.strip(), league.date_and_time()
    done = await league.edit_competition(
        competition_id, lambda draw, _: note(draw, draw.competition.key_in(body.matchup), said, on)
    )
    return await as_changed(done, competition_id)


@routes.get(f"{COMPETITION}/offers", cache_key=league_version)
def competition_offers(request: web.Request) -> GameOffers:
    """Friendlies and imported games between its teams, each with the matchup that it fits."""
    return GameOffers([*_offers(request, draw_in(request))])


@routes.get(f"{GAME}/offers", cache_key=league_version)
def game_offers(request: web.Request) -> GameOffers:
    """The matchups that a game could count for: one at most in each competition."""
    league, game = request.app[LEAGUE].latest, stored_game(request).heading
    home, away = (league.teams.get(each) for each in (game.teams.home, game.teams.away))
    entered = [
        {e.competition.id for e in league.competitions_of.get(t.id, ())} for t in (home, away) if t
    ]
    shared = [e for key, e in league.competitions.items() if all(key in ids for ids in entered)]
    found = (offer for kept in shared if home and away for offer in _offers(request, kept.draw()))
    return GameOffers([each for each in found if each.game_id == game.id])


@routes.post(f"{COMPETITION}/offers")
async def answer_offer(request: web.Request, body: OfferAnswer) -> CompetitionDetail:
    """Counts a game for a matchup, with its statistics. `"counts": false` turns it down."""
    league, competition_id = request.app[LEAGUE], competition_id_in(request)
    if body.counts:
        done = await league.count_game(competition_id, body.game_id, body.matchup)
    else:
        done = await league.edit_competition(
            competition_id, lambda draw, _: offers.declining(draw.competition, body.game_id)
        )
    return await as_changed(done, competition_id)


def _offers(request: web.Request, draw: Draw) -> Iterator[GameOffer]:
    league, competition = request.app[LEAGUE].latest, draw.competition
    names = EntrantNames(competition, league.teams)
    a_year_ago = (request.app[LEAGUE].today() - timedelta(days=365)).isoformat()

    def is_free(game: GameHeading) -> bool:
        return not (
            game.void or competition.put_away or league.competition_using(game.id, game.matchup)
        )

    def is_of_the_past(game: GameHeading) -> bool:
        former = league.competition_of(game.matchup)
        was_elsewhere = former is not None and former.competition.id != competition.id
        return was_elsewhere or (game.played_on or "") < a_year_ago

    team_ids = [each for team in names.teams for each in league.teams.ids_of(team)]
    found = archive_for(request).games_between(team_ids, is_free)
    games = (offers.FreeGame(e.id, e.played_on, told, is_of_the_past(e)) for e, told in found)
    for offer in offers.offers(draw, names, games):
        yield GameOffer(
            offer.game.id,
            words.meeting_words(offer.played, names),
            offer.game.played_on,
            offer.game.summary.rules,
            competition.id,
            competition.name,
            competition.matchup_id(offer.matchup.key) if offer.matchup else None,
            words.fit_words(offer.matchup, names),
            offer.is_new,
        )
