"""Results that come, change and go."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from companion.base.errors import BadInput, Refusal
from companion.base.sides import Side
from companion.league.competitions import organizing
from companion.league.competitions.detail import competition_detail
from companion.league.competitions.model import (
    BOTH_FORFEIT,
    CANCELLED,
    Competition,
    MatchupResult,
)
from companion.league.competitions.schedules import ScheduleRow
from tests.league.competitions.organizer import (
    AWAY_WIN,
    DOUBLE,
    HOME_WIN,
    LISTED,
    ROUND_ROBIN,
    SINGLE,
    TIE,
    Organizer,
)


@pytest.fixture
def cup():
    """Both semifinals have been played."""
    return Organizer(4, SINGLE).beat(0, 3).beat(1, 2)


def final(cup):
    return cup.matchups[-1]


def test_a_changed_or_cleared_result_flows_on(cup):
    assert final(cup.beat(3, 0)).teams == (1, 3)
    assert final(cup.enter(cup.between(0, 3), None)).status == "waiting"


def test_once_the_next_game_has_begun_only_a_change_of_winner_is_held(cup):
    cup.hear(9, final(cup)).beat(0, 3, (21, 20))
    assert cup.between(0, 3).result.score == (21, 20) and not cup.competition.held
    before = cup.matchups
    assert cup.beat(3, 0).matchups == before and cup.competition.held


@pytest.mark.parametrize(
    ("settlement", "score", "finalists", "champion"),
    [
        ("replay", (0, 7), (1, 3), None),
        ("keep_bracket", (0, 7), (0, 1), 0),
        ("discard", (7, 0), (0, 1), 0),
    ],
)
def test_the_organizer_decides(cup, settlement, score, finalists, champion):
    cup.beat(0, 1).beat(3, 0).settle(settlement)
    assert (cup.between(0, 3).result.score, final(cup).teams) == (score, finalists)
    assert cup.champion == champion and not cup.competition.held


def test_a_change_on_record_only_counts_by_its_score_and_says_who_went_on(cup):
    cup.beat(0, 1).beat(3, 0).settle("keep_bracket")
    detail = competition_detail(cup.draw, cup.teams)
    rows = {row.team: (row.wins, row.losses, row.why) for row in detail.standings}
    assert rows["T0"] == (1, 1, "Sent on from game 1 by the organizer")
    assert rows["T3"][:2] == (1, 0)
    assert detail.matchups[0].note == "The organizer sent T0 on"


def test_when_both_forfeit_both_lose_and_neither_goes_on():
    cup = Organizer(4, SINGLE).beat(0, 3)
    cup.enter(cup.between(1, 2), BOTH_FORFEIT)
    assert [(each.wins, each.losses) for each in cup.ranking(0).records[1:3]] == [(0, 1), (0, 1)]
    assert cup.champion == 0 and cup.withdraw(0).champion is None


def test_when_both_finalists_withdraw_there_is_no_champion(cup):
    assert cup.withdraw(0).champion == 1
    assert cup.withdraw(1).champion is None and cup.is_finished
    assert final(cup).result == BOTH_FORFEIT


def test_a_team_that_played_on_after_a_win_by_forfeit_keeps_it_when_it_withdraws():
    cup = Organizer(8, SINGLE).withdraw(7).beat(3, 4).beat(0, 3).withdraw(0)
    assert cup.between(0, 7).result.winner is Side.HOME
    season = Organizer(3, LISTED).load((0, 1), (0, 2, 7, 0), (0, 1)).withdraw(1).withdraw(0)
    assert [each.result.both_forfeit for each in season.matchups] == [False, False, True]
    closed = Organizer(3, ROUND_ROBIN, SINGLE).withdraw(2).play_out().advance()
    before = closed.matchups_of(0)
    assert closed.withdraw(0).withdraw(1).matchups_of(0) == before


def test_a_held_change_goes_through_when_the_later_game_is_taken_back(cup):
    begun = final(cup)
    cup.hear(9, begun).beat(3, 0).hear(9, begun, counts=False)
    assert final(cup).teams == (1, 3) and not cup.competition.held


def test_a_seasons_result_reseeds_the_playoffs_until_they_begin():
    cup = Organizer(4, ROUND_ROBIN, SINGLE | {"teams": 2}).play_out().advance()
    assert final(cup.beat(2, 1)).teams == (0, 2)
    cup.beat(0, 2).beat(1, 2)
    assert final(cup).teams == (0, 2) and cup.competition.held
    cup.settle("keep_bracket")
    assert (cup.order(0)[:2], final(cup).teams, cup.champion) == ([0, 1], (0, 2), 0)


def test_a_closed_stage_that_loses_a_result_is_played_again():
    cup = Organizer(3, ROUND_ROBIN, SINGLE).play_out().advance()
    cup.enter(cleared := cup.matchups[0], None)
    assert cup.stage == 0 and [each.key for each in cup.ready] == [cleared.key]
    assert cup.enter(cleared, HOME_WIN).stage == 1


def test_a_stage_reopens_until_the_next_has_begun():
    cup = Organizer(3, ROUND_ROBIN, SINGLE).play_out().advance()
    assert cup.keep(organizing.reopened(cup.competition)).stage == 0
    with pytest.raises(Refusal, match="has begun"):
        organizing.reopened(cup.advance().play_out().competition)


def test_a_team_that_has_withdrawn_does_not_qualify():
    cup = Organizer(4, ROUND_ROBIN, SINGLE | {"teams": 2}).play_out().withdraw(0).advance()
    assert final(cup).teams == (1, 2)


def test_a_game_is_followed_as_it_ends_reopens_and_is_voided(cup):
    matchup = final(cup)
    assert final(cup.hear(9, matchup)).status == "playing"
    assert cup.hear(9, matchup, AWAY_WIN).champion == 1
    assert final(cup.hear(9, matchup)).status == "playing"
    assert cup.hear(9, matchup, AWAY_WIN, teams=(1, 0)).champion == 0
    assert final(cup.hear(9, matchup, AWAY_WIN, counts=False)).status == "ready"
    assert final(cup.hear(9, matchup, AWAY_WIN, teams=(0, 2))).status == "ready"


def test_an_elimination_game_that_ends_level_waits_for_a_winner_to_be_named(cup):
    with pytest.raises(Refusal, match="cannot end in a tie"):
        cup.enter(final(cup), TIE)
    assert final(cup.hear(9, final(cup), TIE)).needs_winner and cup.champion is None
    assert cup.enter(final(cup), MatchupResult(named_winner=Side.AWAY)).champion == 1
    assert cup.hear(9, final(cup), TIE, yards=(5, 5)).champion == 1


def test_a_game_that_ends_after_a_result_was_typed_replaces_nothing_unasked(cup):
    cup.hear(9, final(cup)).enter(final(cup), HOME_WIN).hear(9, final(cup), AWAY_WIN)
    assert cup.champion == 0
    assert cup.settle("replay").champion == 1


@pytest.mark.parametrize(
    ("news", "is_asked"),
    [({}, False), ({"counts": False}, False), ({"result": MatchupResult((9, 0))}, True)],
)
def test_a_result_typed_over_a_game_outlasts_its_undo_void_and_correction(cup, news, is_asked):
    cup.hear(9, final(cup), HOME_WIN).enter(final(cup), AWAY_WIN).hear(9, final(cup), **news)
    assert (cup.champion, bool(cup.competition.held)) == (1, is_asked)


def test_amending_a_games_plays_does_not_bring_back_a_result_that_was_cleared(cup):
    cup.hear(9, final(cup), HOME_WIN).enter(final(cup), None)
    assert final(cup.hear(9, final(cup), HOME_WIN, yards=(1, 2))).status == "ready"


def test_two_entrants_that_are_merged_are_one_until_that_is_taken_back():
    cup = Organizer(3, ROUND_ROBIN).beat(2, 0)
    before = cup.competition
    assert cup.merge(2, 1).order(0) == [1, 0]
    assert cup.between(1).status == "cancelled"
    assert cup.merge(2, None).competition == before


def test_a_sheet_fills_a_round_robin_whichever_way_round_it_has_the_teams():
    cup = Organizer(3, ROUND_ROBIN).load((0, 1, 9, 2), (2, 1, 4, 0), (0, 2))
    assert [record.points_for for record in cup.ranking(0).records] == [9, 2, 4]
    with pytest.raises(BadInput, match="row 2: Season has no matchup left between T1 and T0"):
        cup.load((0, 1), (1, 0, 3, 0))


def test_a_sheet_plays_a_bracket_through_and_again_changes_nothing():
    games = [(0, 1, 7, 0), (0, 1, 0, 3), (1, 0, 9, 0)]
    cup = Organizer(2, DOUBLE).load(*games)
    before = cup.competition
    assert cup.champion == 1 and cup.load(*games).competition == before


def test_a_round_with_only_a_name_comes_after_those_with_numbers():
    rounds = [(None, "Bowl"), (0, "Week 0"), (1, "Week 1"), (None, "Bowl")]
    rows = (ScheduleRow("", number, "T0", "T1", None, name) for number, name in rounds)
    found = [
        (each.round, each.round_name) for each in Organizer(2, LISTED).load_rows(rows).matchups
    ]
    assert found == [(0, "Week 0"), (1, "Week 1"), (2, "Bowl"), (2, "Bowl")]


SHAPES = [
    [SINGLE | {"third_place": True}],
    [DOUBLE],
    [ROUND_ROBIN, SINGLE | {"reseed": True, "teams": 3}],
    [ROUND_ROBIN | {"within": "division"}, DOUBLE | {"per_division": True, "teams": 2}],
    [ROUND_ROBIN | {"within": "division"}, ROUND_ROBIN, SINGLE | {"per_conference": True}],
]
RESULTS = [HOME_WIN, AWAY_WIN] * 3 + [
    TIE,
    CANCELLED,
    BOTH_FORFEIT,
    MatchupResult(forfeit=Side.HOME),
    None,
]


def meddle(cup, dice, games):
    """One thing that an organizer or a table might do, wisely or not."""
    result, matchups = dice.choice(RESULTS), cup.matchups
    match dice.randrange(12):
        case 0 | 1 if matchups:
            cup.enter(dice.choice(matchups), result)
        case 2 | 3 if cup.ready:
            games.append(dice.choice(cup.ready))
            cup.hear(len(games), games[-1])
        case 4 | 5 if games and result != CANCELLED:
            number = dice.randrange(len(games))
            cup.hear(number + 1, games[number], result, counts=dice.random() < 0.8)
        case 6 if cup.competition.held:
            cup.settle(dice.choice(["replay", "keep_bracket", "discard"]))
        case 7:
            cup.withdraw(dice.randrange(5), dice.random() < 0.3)
        case 8:
            cup.play_out(dice.choice).advance()
        case _ if cup.ready:
            cup.enter(dice.choice(cup.ready), result)


@pytest.mark.parametrize("stages", SHAPES)
def test_whatever_is_done_the_bracket_stays_sound_and_can_be_finished(stages):
    for seed in range(25):
        dice, games = Random(seed), []
        cup = Organizer(dice.randint(5, 7), *stages, conferences=2, divisions=2)
        for _ in range(50):
            with suppress(Refusal):
                meddle(cup, dice, games)
            assert cup.bracket.clashes == [], seed
        stored = msgspec.json.encode(cup.competition)
        assert msgspec.json.decode(stored, type=Competition) == cup.competition
        for _ in range(100):
            if cup.competition.held:
                cup.settle("discard")
            elif unplayed := [each for each in cup.matchups if each.is_open and each.pair]:
                cup.enter(unplayed[0], HOME_WIN)
            elif not cup.is_finished:
                cup.keep(organizing.advanced(cup.draw))
        assert cup.is_finished, seed
