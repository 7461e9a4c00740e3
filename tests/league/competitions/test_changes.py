"""Changes of plan, while a competition runs."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations
from random import Random

import msgspec
import pytest

from companion.base.errors import BadInput, Refusal
from companion.league.competitions import organizing, schedules
from companion.league.competitions.api import ScheduleChanges
from companion.league.competitions.detail import competition_detail
from companion.league.competitions.model import Competition
from companion.league.competitions.next_season import next_season
from companion.league.competitions.schedule_sheet import schedule_importer
from tests.league.competitions.organizer import (
    AWAY_WIN,
    DOUBLE,
    HOME_WIN,
    LISTED,
    ROUND_ROBIN,
    SINGLE,
    Organizer,
)
from tests.league.competitions.test_sheet_import import exported

POOLS, OPEN = ROUND_ROBIN | {"within": "division"}, {"format": "open"}
TOP_TWO = SINGLE | {"teams": 2}


def by_key(cup):
    return {each.key: each.teams for each in cup.matchups}


def records(cup):
    rows = competition_detail(cup.draw, cup.teams).standings
    return {row.team: (row.wins, row.losses) for row in rows}


def most_games_in_a_round(cup):
    holder = cup.competition.holder
    teams = ((e.stage, e.round, holder(t)) for e in cup.matchups for t in e.teams if t is not None)
    return max(Counter(teams).values(), default=0)


def play_round(cup, number):
    for each in [each for each in cup.ready if each.round == number]:
        cup.enter(each, HOME_WIN)
    return cup


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("teams", range(2, 12))
def test_a_late_team_meets_everybody_in_few_more_rounds_than_if_it_had_been_there(teams, times):
    cup = play_round(Organizer(teams, ROUND_ROBIN | {"times": times}), 1)
    before = by_key(cup)
    assert before.items() <= by_key(cup.add_team()).items()
    pairs = Counter(tuple(sorted(each.teams)) for each in cup.matchups)
    assert pairs == dict.fromkeys(combinations(range(teams + 1), 2), times)
    assert most_games_in_a_round(cup) == 1
    fewest = Organizer(teams + 1, ROUND_ROBIN | {"times": times}).matchups[-1].round
    assert cup.matchups[-1].round <= fewest + (0 if teams % 2 else 2)
    at_home = Counter(each.teams[0] for each in cup.matchups)
    assert all(abs(2 * at_home[team] - teams * times) <= 2 for team in range(teams + 1))


def test_no_matchup_that_has_a_date_or_a_table_makes_way_for_a_late_team():
    cup = Organizer(4, ROUND_ROBIN)
    before = [*cup.matchups]
    for each in before[2:]:
        cup.reschedule(each, when="2027-01-09")
    assert cup.add_team(at_tables=before[:1]).matchups[:6] == before


def test_a_late_team_goes_to_the_smallest_pool_unless_one_is_named():
    cup = Organizer(7, POOLS, divisions=2, conferences=2)
    assert cup.add_team().told[0] == "T7 joins, in C1 D1"
    assert cup.add_team(division=" d1").told[0] == "T8 joins, in C1 D1"
    assert {t for e in cup.matchups if 8 in e.teams for t in e.teams} == {1, 3, 5, 7, 8}
    with pytest.raises(BadInput, match="division: unknown pool or division 'North'"):
        cup.add_team(division="North")


def test_a_late_team_leaves_a_closed_stage_as_it_was():
    cup = Organizer(4, ROUND_ROBIN, ROUND_ROBIN).play_out().advance()
    before = cup.matchups_of(0)
    assert cup.add_team().matchups_of(0) == before and len(cup.matchups_of(1)) == 10


def test_a_late_team_takes_the_worst_seeds_bye_and_no_other_matchup_is_renumbered():
    cup = Organizer(6, SINGLE).beat(3, 4)
    before = by_key(cup)
    assert cup.add_team().told == [
        "T6 joins",
        "Quarterfinals: T1 v T6",
        "Semifinals: Winner of game 6 v Winner of game 2, in place of T1 v Winner of game 2",
    ]
    assert by_key(cup) == before | {"0-6": (1, 6), "0-4": (None, None)}


def test_a_bye_whose_next_game_has_begun_is_kept_and_then_there_is_a_play_in():
    cup = Organizer(6, SINGLE).beat(3, 4).beat(0, 3)
    assert cup.add_team().add_team().between(6, 7).round == 1
    assert cup.between(2, 5).round == 2
    with pytest.raises(Refusal, match="no place left"):
        cup.add_team(at_tables=cup.ready).add_team(at_tables=cup.ready)


@pytest.mark.parametrize(
    ("inherit", "expected"), [(False, {"T0": (1, 0), "T4": (0, 0)}), (True, {"T4": (1, 0)})]
)
def test_a_stand_in_takes_the_open_games_and_the_record_if_the_organizer_says(inherit, expected):
    cup = Organizer(4, ROUND_ROBIN, SINGLE).beat(0, 3)
    cup.hear(1, playing := cup.between(0, 1)).replace(0, inherit=inherit)
    assert sorted(sorted(e.teams) for e in cup.matchups if {0, 4} & {*e.teams}) == [
        [0, 1],
        [0, 3],
        [2, 4],
    ]
    assert {team: each for team, each in records(cup).items() if team in ("T0", "T4")} == expected
    cup.hear(1, playing, HOME_WIN).play_out().advance()
    assert cup.find(playing.key).teams == playing.teams and set(cup.bracket.seeds) == {1, 2, 3, 4}


def test_a_game_that_a_table_played_before_it_heard_of_the_stand_in_stands():
    cup = Organizer(4, SINGLE)
    called = cup.between(0, 3)
    cup.replace(0, at_tables=[called]).hear(1, called, HOME_WIN)
    assert cup.find(called.key).teams == (0, 3) and 4 in cup.matchups[-1].teams
    assert cup.hear(1, called, HOME_WIN, counts=False).find(called.key).teams == (4, 3)


def test_a_stand_in_has_the_seed_that_the_other_team_earned():
    cup = Organizer(4, ROUND_ROBIN, TOP_TWO).play_out().advance().replace(0)
    assert cup.ready[0].teams == (4, 1) and cup.play_out(max).champion == 4


def test_a_stand_in_plays_what_a_withdrawn_team_forfeited_unless_the_bracket_has_gone_on():
    assert len(Organizer(4, ROUND_ROBIN).withdraw(0).replace(0).ready) == 6
    cup = Organizer(4, DOUBLE).withdraw(0).beat(1, 2).beat(1, 3).replace(0)
    assert cup.between(0, 3).result.forfeit == "home" and cup.bracket.clashes == []


def test_a_team_can_have_its_place_back_and_no_other():
    cup = Organizer(4, ROUND_ROBIN).replace(0).beat(4, 1)
    for wrong in ((1, 0), (0, 9), (1, 2)):
        with pytest.raises(Refusal, match="already"):
            cup.replace(*wrong)
    assert records(cup.replace(4, 0, inherit=True))["T0"] == (1, 0) and "T4" not in records(cup)


def test_a_round_robins_matchup_is_moved_dated_swapped_removed_and_added():
    cup = Organizer(4, ROUND_ROBIN)
    first = cup.matchups[0]
    assert cup.reschedule(first, round=2, when="2027-01-09T19:00", home="T3").told == [
        "Round 2: T3 v T0, with home and away swapped",
        "Round 2: T3 v T0, from Round 1",
        "Round 2: T3 v T0 is on Sat 9 Jan 2027, 19:00",
        "Round 2: T3 would play 2 games in it",
        "Round 2: T0 would play 2 games in it",
    ]
    assert cup.reschedule(first, round=2, home="T3").told == []
    cup.change(ScheduleChanges, remove=[f"cup-{first.key}"], add=[{"home": "T0", "away": "T3"}])
    assert cup.told == ["Round 4: T0 v T3", "Round 2: T3 v T0"]
    assert cup.between(0, 3).key == "0-7" and cup.competition.dates == {}


@pytest.mark.parametrize("state", ["has a result", "is being played", "given to a table"])
def test_no_change_takes_a_game_away(state):
    cup = Organizer(4, ROUND_ROBIN)
    first = cup.matchups[0]
    if "table" not in state:
        cup.hear(1, first, HOME_WIN if "result" in state else None)
    with pytest.raises(Refusal, match=f"T0 v T3, which .*{state}"):
        cup.change(ScheduleChanges, [first], remove=[f"cup-{first.key}"])
    with pytest.raises(Refusal):
        cup.reschedule(first, [first], home="T3")
    with pytest.raises(Refusal):
        cup.restage(SINGLE | {"teams": 2}, at_tables=[first])


def test_a_final_with_its_sides_swapped_is_played_again_only_if_the_unbeaten_team_loses():
    cup = Organizer(2, DOUBLE).beat(0, 1)
    cup.reschedule(cup.ready[0], home="T1")
    assert cup.ready[0].teams == (1, 0) and cup.beat(0, 1).champion == 0
    assert cup.beat(1, 0).champion is None


@pytest.mark.parametrize("when", ["2027-02-30", "2027-1-9", "2027-01-09T19:00Z", "2027-01-09\n"])
def test_a_bad_date_is_named(when):
    cup = Organizer(2, ROUND_ROBIN)
    with pytest.raises(BadInput, match=r"when: (February 2027 has no day 30|expected a date)"):
        cup.reschedule(cup.ready[0], when=when)


def test_playoffs_are_added_to_a_season_that_has_ended_and_changed_until_they_begin():
    cup = Organizer(4, ROUND_ROBIN).play_out()
    assert cup.restage(ROUND_ROBIN, TOP_TWO | {"rules": "tabletop"}).told == [
        "Stage 2: Playoffs. One loss and out, for the best 2. Under the tabletop rules.",
        "The champion: Nobody",
    ]
    cup.advance().restage(ROUND_ROBIN, SINGLE).beat(0, 3)
    assert len(cup.restage(ROUND_ROBIN, SINGLE | {"third_place": True}).matchups_of(1)) == 4
    for stages in ([ROUND_ROBIN], [ROUND_ROBIN, TOP_TWO], [ROUND_ROBIN | {"times": 2}, SINGLE]):
        with pytest.raises(Refusal):
            cup.restage(*stages)


def test_a_stage_under_way_can_grow_or_be_opened_up_and_keeps_its_games_and_dates():
    cup = play_round(Organizer(6, ROUND_ROBIN | {"rounds": 2}), 1)
    before = by_key(cup.reschedule(cup.ready[0], when="2027-01-09"))
    assert before.items() < by_key(cup.restage(ROUND_ROBIN | {"rounds": 3})).items()
    assert len(cup.restage(OPEN).matchups) == 9 and len(cup.competition.dates) == 1


@pytest.mark.parametrize("teams", [5, 6])
def test_a_round_robin_that_a_team_joined_late_is_played_twice_and_then_cut_short(teams):
    cup = play_round(Organizer(teams - 1, ROUND_ROBIN), 1).add_team()
    before = by_key(cup)
    assert before.items() < by_key(cup.restage(ROUND_ROBIN | {"times": 2})).items()
    assert sorted(by_key(cup).values()) == [*permutations(range(teams), 2)]
    assert most_games_in_a_round(cup) == 1
    assert by_key(cup.restage(ROUND_ROBIN | {"rounds": 2})).items() < before.items()
    assert max(Counter(team for each in cup.matchups for team in each.teams).values()) == 2


def test_nobody_stands_in_for_a_champion():
    cup = Organizer(4, SINGLE | {"third_place": True}).beat(0, 3).beat(1, 2).beat(0, 1)
    with pytest.raises(Refusal, match="T0 has no game left"):
        cup.replace(0)


def test_seeding_rounds_give_each_team_that_many_games_and_a_late_team_too():
    cup = Organizer(24, ROUND_ROBIN | {"rounds": 3}, SINGLE)
    games = Counter(team for each in cup.matchups for team in each.teams)
    assert set(games.values()) == {3} and len({frozenset(e.teams) for e in cup.matchups}) == 36
    assert sum(24 in each.teams for each in cup.add_team().matchups) == 3


def test_in_an_open_league_anyone_plays_anyone_until_it_is_closed():
    cup = Organizer(3, OPEN)
    for _ in range(2):
        competition, key = schedules.with_matchup(cup.draw, cup.names, (2, 0))
        cup.keep(competition).enter(cup.find(key), HOME_WIN)
    assert cup.takes_any_pairing(0) and not Organizer(3, LISTED).takes_any_pairing(0)
    assert cup.champion is None and cup.advance().champion == 2 and not cup.takes_any_pairing(0)


@pytest.mark.parametrize("options", [{}, {"third_place": True, "reseed": True}])
@pytest.mark.parametrize("teams", [4, 6, 7, 8, 11, 16, 24])
def test_a_consolation_bracket_gives_everybody_a_second_game(teams, options):
    stage = SINGLE | {"consolation": "early_losers"} | options
    cup = Organizer(teams, stage).play_out(Random(teams).choice)
    games = Counter(team for each in cup.matchups for team in each.teams)
    assert min(games[team] for team in range(teams)) >= 2 and most_games_in_a_round(cup) == 1
    (final,) = [each for each in cup.matchups if each.part == "final"]
    assert cup.is_finished and set(cup.bracket.by_progress()[:2]) == set(final.teams)


def test_those_who_do_not_qualify_can_have_a_bracket_of_their_own():
    cup = Organizer(7, ROUND_ROBIN, SINGLE | {"teams": 4, "consolation": "non_qualifiers"})
    cup.play_out().advance().play_out()
    beside = [(e.round_name, e.teams) for e in cup.matchups if e.part == "consolation"]
    assert beside == [("Consolation semifinals", (5, 6)), ("Consolation final", (4, 5))]


@pytest.mark.parametrize(
    ("name", "following"),
    [("Cup", "Cup 2"), ("2026 Cup", "2027 Cup"), ("U12 2026-27", "U12 2027-28"), ("W" * 40,) * 2],
)
def test_next_season_has_those_who_stayed_as_they_finished(name, following):
    cup = Organizer(4, ROUND_ROBIN, TOP_TWO, divisions=1).replace(1).withdraw(0)
    cup.keep(msgspec.structs.replace(cup.competition, name=name)).play_out(max).advance().play_out()
    plan = next_season(cup.draw, cup.names)
    assert [(e.name, e.division) for e in plan.teams] == [("T3", "D0"), ("T4", "D0"), ("T2", "D0")]
    assert (plan.name, plan.stages) == (following, cup.competition.stages)


BRACKETS = [
    SINGLE | {"third_place": True, "consolation": "early_losers"},
    SINGLE | {"reseed": True, "consolation": "early_losers"},
    SINGLE | {"teams": 3, "consolation": "non_qualifiers"},
    SINGLE | {"per_conference": True, "consolation": "early_losers"},
    DOUBLE,
    DOUBLE | {"per_division": True, "teams": 2},
]
TABLES = [ROUND_ROBIN, POOLS | {"times": 2}, ROUND_ROBIN | {"rounds": 2}, OPEN]
SHAPES = [
    *([each] for each in BRACKETS),
    *([TABLES[n % 4], each] for n, each in enumerate(BRACKETS)),
    [POOLS, ROUND_ROBIN | {"rounds": 1}],
]


def change_something(cup, dice, at_tables):
    """Returns whether it was a change of stages, which alone may draw open matchups afresh."""
    team, other = (dice.randrange(len(cup.competition.entrants)) for _ in range(2))
    matchup = dice.choice(cup.matchups) if cup.matchups else None
    match dice.randrange(9):
        case 0 | 1:
            cup.add_team(at_tables)
        case 2 | 3:
            by = dice.choice([None, *cup.competition.replaced])
            cup.replace(team, by, inherit=dice.random() < 0.5, at_tables=at_tables)
        case 4 if matchup:
            cup.reschedule(matchup, at_tables, home=f"T{matchup.teams[1]}")
        case 5 if matchup:
            later = dice.choice([None, 1 + max(each.round for each in cup.matchups)])
            cup.reschedule(matchup, at_tables, round=later, when="2027-01-09T19:00")
        case 6 if matchup:
            cup.change(ScheduleChanges, at_tables, remove=[f"cup-{matchup.key}"])
        case 7:
            kept = msgspec.to_builtins(cup.competition.stages[: dice.randint(0, 2)])
            cup.restage(*kept, *dice.choice(SHAPES), at_tables=at_tables)
            return True
        case _:
            cup.change(ScheduleChanges, at_tables, add=[{"home": f"T{team}", "away": f"T{other}"}])
    return False


def play_something(cup, dice):
    begun = [each for each in cup.matchups if each.status == "playing"]
    match dice.randrange(12):
        case 0:
            cup.play_out(dice.choice).advance()
        case 1:
            cup.withdraw(dice.randrange(5), dice.random() < 0.5)
        case 2:
            cup.keep(organizing.reopened(cup.competition))
        case 3 | 4 if cup.ready:
            cup.hear(len(cup.competition.games) + 1, dice.choice(cup.ready))
        case 5 | 6 if begun:
            cup.hear(begun[0].game_id, begun[0], AWAY_WIN)
        case 7 if cup.matchups:
            cup.enter(dice.choice(cup.matchups), dice.choice([AWAY_WIN, None]))
        case _ if cup.ready:
            cup.enter(dice.choice(cup.ready), dice.choice([HOME_WIN, AWAY_WIN]))


def check_a_change(cup, dice):
    before, at_tables = cup.draw, dice.sample(cup.ready, min(len(cup.ready), dice.randrange(3)))
    is_redrawn = change_something(cup, dice, at_tables)
    holders, now = cup.competition.holders, {each.key: each for each in cup.matchups}
    for was in before.matchups:
        if was.meeting:
            assert (now[was.key].teams, now[was.key].game_id) == (was.teams, was.game_id)
            assert was.meeting.result in (None, now[was.key].result)
        elif was in at_tables:
            assert holders(now[was.key].pair) == holders(was.pair)
        elif was.key in now and not is_redrawn:
            assert now[was.key].part == was.part
            assert was.part or set(holders(now[was.key].pair)) == set(holders(was.pair))
    assert most_games_in_a_round(cup) <= 1 and not (cup.bracket and cup.bracket.clashes)


def check_a_run(stages, seed):
    dice = Random(seed)
    cup = Organizer(dice.randint(5, 9), *stages, conferences=2, divisions=2)
    for _ in range(30):
        with suppress(BadInput, Refusal):
            check_a_change(cup, dice) if dice.random() < 0.5 else play_something(cup, dice)
    stored = msgspec.json.encode(cup.competition)
    assert msgspec.json.decode(stored, type=Competition) == cup.competition
    competition_detail(cup.draw, cup.teams)
    for _ in range(200):
        if cup.competition.held:
            cup.settle("discard")
        elif unplayed := [each for each in cup.matchups if each.is_open and each.pair]:
            cup.enter(unplayed[0], HOME_WIN).play_out()
        elif not cup.matchups_of(cup.stage) and not cup.is_finished:
            pair = tuple(cup.teams_of(cup.stage)[:2])
            cup.keep(schedules.with_matchup(cup.draw, cup.names, pair)[0])
        elif not cup.is_finished:
            cup.advance()
    assert cup.is_finished and (cup.champion is not None or cup.competition.withdrawn)
    assert cup.champion not in cup.competition.replaced
    return cup


@pytest.mark.parametrize("stages", SHAPES)
def test_whatever_is_changed_games_stand_nobody_plays_twice_in_a_round_and_somebody_wins(stages):
    for seed in range(4):
        cup = check_a_run(stages, seed)
    imported = schedule_importer(cup.draw, cup.names).accepted(exported(cup))
    assert imported == (cup.competition, (), ())


@pytest.mark.release
@pytest.mark.parametrize("stages", SHAPES)
def test_the_same_for_more_runs(stages):
    for seed in range(4, 16):
        check_a_run(stages, seed)
