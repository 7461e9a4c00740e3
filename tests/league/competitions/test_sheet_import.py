"""A league's sheet, imported week after week."""

from contextlib import suppress
from random import Random

import pytest

from companion.base.errors import BadInput, Refusal
from companion.base.sides import Side
from companion.league.competitions.detail import competition_detail
from companion.league.competitions.leaders import leading_players
from companion.league.competitions.model import MatchupResult
from companion.league.competitions.schedule_sheet import schedule_importer
from companion.league.competitions.teams_sheet import entrants_importer
from companion.league.competitions.workbook import as_workbook
from companion.sheets.importing import SheetUpload
from tests.league.competitions.organizer import (
    DOUBLE,
    HOME_WIN,
    LISTED,
    ROUND_ROBIN,
    SINGLE,
    Organizer,
)
from tests.league.competitions.test_results import SHAPES, meddle

TEAMS = ("Owls", "Jets", "Rams", "Cubs")
WEEK_1 = ("1,Owls,Jets,21,7", "1,Rams,Cubs,14,0")
SEASON = (*WEEK_1, "2,Owls,Rams,7,3", "2,Jets,Cubs,10,0", "3,Owls,Cubs,9,0", "3,Jets,Rams,6,3")
TOP_TWO = SINGLE | {"teams": 2}


def upload(*lines, version=None):
    text = "\n".join(("Week,Home,Away,Home score,Away score,Stage", *lines))
    return SheetUpload(text.encode(), "s.csv", version=version)


def load(cup, *lines, version=None):
    """Returns each change in words, and then each warning."""
    imported = schedule_importer(cup.draw, cup.names).accepted(upload(*lines, version=version))
    cup.keep(imported.value)
    return [f"{each.kind}: {each.words}" for each in imported.changes] + [*imported.warnings]


def league(*stages, sheet=SEASON):
    cup = Organizer(TEAMS, *stages)
    load(cup, *sheet)
    return cup


def test_a_sheet_tells_what_it_does_and_again_does_nothing():
    cup = Organizer(TEAMS, LISTED)
    assert load(cup, WEEK_1[0], "2,Owls,Rams,,") == [
        "added: Round 1: Owls v Jets",
        "result: Round 1: Owls 21, Jets 7",
        "added: Round 2: Owls v Rams",
    ]
    assert load(cup, WEEK_1[0], "2,Owls,Rams,,") == []
    assert load(cup, "1,Jets,Owls,8,21") == [
        "result: Round 1: Owls 21, Jets 8, which was Owls 21, Jets 7"
    ]


def test_a_matchup_that_has_left_its_round_for_another_has_moved():
    cup = league(LISTED, sheet=WEEK_1)
    key = cup.between(0, 1).key
    assert load(cup, "3,Owls,Jets,21,7", WEEK_1[1]) == ["moved: Round 3: Owls v Jets, from Round 1"]
    # Its round is now empty, so the sheet no longer lists it.
    assert load(cup, "4,Owls,Jets,21,7", WEEK_1[1]) == ["moved: Round 4: Owls v Jets, from Round 3"]
    assert [each.key for each in cup.matchups if each.round == 4] == [key]


@pytest.mark.parametrize(
    "sheet",
    [("2,Owls,Jets,3,0", "2,Rams,Cubs,6,0"), ("2,Owls,Jets,,",), (*WEEK_1, "2,Owls,Jets,21,7")],
)
def test_a_second_meeting_is_no_move(sheet):
    assert load(league(LISTED, sheet=WEEK_1), *sheet)[0] == "added: Round 2: Owls v Jets"


def test_with_no_rounds_a_row_with_the_other_host_is_the_return_game():
    cup = league(LISTED, sheet=[",Owls,Jets,21,7"])
    assert load(cup, ",Jets,Owls,7,21") == []
    assert load(cup, ",Jets,Owls,3,0")[0] == "added: Round 2: Jets v Owls"


def test_a_matchup_that_is_missing_or_written_twice_is_named():
    assert load(league(LISTED, sheet=WEEK_1), WEEK_1[0], WEEK_1[0]) == [
        "Round 1 also has Rams v Cubs, which stays as it is",
        "row 3: left out, since it repeats row 2",
    ]
    told = load(league(LISTED, sheet=WEEK_1), *WEEK_1, "1,Jets,Owls,7,21")
    assert (told[0], told[-1]) == (
        "added: Round 1: Jets v Owls",
        "row 4: added, though it repeats row 2",
    )


def test_a_result_that_a_row_with_the_wrong_team_left_behind_is_named():
    cup = league(ROUND_ROBIN, sheet=[*SEASON[:3], "2,Jets,Rams,9,0"])
    assert load(cup, SEASON[0]) == []
    assert "9, Rams 0 came from a sheet, and is not in" in load(cup, *SEASON[:4])[-1]


@pytest.mark.parametrize("how", ["played", "typed"])
@pytest.mark.parametrize(("settlement", "score"), [("replay", (7, 21)), ("discard", (7, 0))])
def test_a_sheet_that_differs_from_what_was_played_or_typed_is_a_decision(how, settlement, score):
    cup = league(LISTED, sheet=["1,Owls,Jets,,"])
    cup.hear(1, cup.ready[0], HOME_WIN) if how == "played" else cup.enter(cup.ready[0], HOME_WIN)
    assert load(cup, "1,Owls,Jets,7,0") == []
    assert load(cup, "1,Owls,Jets,7,21") == [
        "conflict: Round 1: A spreadsheet has Owls 7, Jets 21, but here it is Owls 7, Jets 0."
    ]
    assert load(cup, "1,Owls,Jets,7,21") == [] and cup.matchups[0].result == HOME_WIN
    assert cup.settle(settlement).matchups[0].result.score == score


def test_the_question_ends_when_either_is_mended():
    cup = league(LISTED, sheet=WEEK_1).beat(1, 0)
    load(cup, *WEEK_1)
    assert not cup.beat(0, 1, (21, 7)).competition.held
    load(cup, "1,Owls,Jets,2,0", WEEK_1[1])
    assert load(cup, *WEEK_1) == ["changed: Round 1: Owls v Jets no longer waits for a decision"]


def test_a_sheet_does_not_displace_a_second_result_that_waits():
    cup = league(LISTED, sheet=WEEK_1)
    held = cup.hear(1, cup.matchups[0], HOME_WIN).competition.held
    assert "already waits for your decision" in load(cup, "1,Owls,Jets,2,0", WEEK_1[1])[0]
    assert cup.competition.held == held != {}


@pytest.mark.parametrize("first", [LISTED, ROUND_ROBIN])
def test_one_sheet_goes_on_into_the_playoffs(first):
    cup, whole = Organizer(TEAMS, first, TOP_TWO), (*SEASON, "Finals,Jets,Owls,28,0")
    assert load(cup, *whole)[-1] == "1 row is left out until Playoffs has begun"
    assert load(cup.advance(), *WEEK_1) == []
    load(cup, "1,Owls,Jets,22,7", WEEK_1[1])
    assert cup.champion is None and cup.ranking(0).records[0].points_for == 38
    assert load(cup, *whole)[-2:] == [
        "result: Final: Owls 0, Jets 28",
        "changed: The champion: Jets",
    ]
    assert load(cup, *whole) == []


def test_a_week_after_the_seasons_last_is_of_the_playoffs():
    cup = league(LISTED, TOP_TWO).advance()
    load(cup, "4,Owls,Jets,0,28")
    assert cup.champion == 1


@pytest.mark.parametrize(
    ("first", "line", "complaint"),
    [
        (LISTED, "2,Owls,Jets,0,28", "Season is closed, and has no such matchup"),
        (LISTED, ",Owls,Jets,0,28", "may be of Season or of Playoffs"),
        (ROUND_ROBIN, "4,Owls,Jets,0,28", "may be of Season or of Playoffs"),
        (LISTED, "Final,Owls,Cubs,0,28", "Playoffs has no matchup left"),
    ],
)
def test_a_row_that_is_not_plainly_of_the_playoffs_crowns_nobody(first, line, complaint):
    cup = league(first, TOP_TWO).advance()
    with pytest.raises(BadInput, match=f"s.csv: row 2: .*{complaint}"):
        load(cup, line)
    load(cup, ",Owls,Jets,0,28,Playoffs")
    assert cup.champion == 1


def test_a_sheet_that_would_reseed_playoffs_that_have_begun_is_held():
    cup = league(LISTED, TOP_TWO).advance().beat(0, 1)
    (only,) = load(cup, SEASON[4], "3,Jets,Rams,0,3")
    assert only.startswith("conflict: Round 3: Jets 6, Rams 3 would become") and cup.champion == 0


def test_a_brackets_rows_may_come_in_any_order():
    games = ["2,Owls,Jets,7,0", "3,Owls,Jets,9,0", "-2,Jets,Rams,7,0", "-1,Rams,Cubs,7,0"]
    assert league(DOUBLE, sheet=[*games, "1,Owls,Cubs,7,0", "1,Jets,Rams,7,0"]).champion == 0


def test_a_preview_that_has_been_overtaken_is_not_accepted():
    cup = league(LISTED, sheet=["1,Owls,Jets,,", "1,Rams,Cubs,,", "2,Owls,Rams,,"])
    version = schedule_importer(cup.draw, cup.names).previewed(upload(*WEEK_1)).version
    with pytest.raises(Refusal, match="since the preview"):
        load(cup.beat(1, 0), *WEEK_1, version=version)
    cup.enter(cup.between(0, 1), None).beat(0, 2)
    assert len(load(cup, *WEEK_1, version=version)) == 2
    assert load(cup, *WEEK_1, version=version) == []


def exported(cup):
    book = as_workbook(competition_detail(cup.draw, cup.teams), leading_players({}))
    return SheetUpload(book, "cup.xlsx")


@pytest.mark.parametrize("stages", SHAPES)
def test_whatever_is_exported_reads_back_with_no_change(stages):
    for seed in range(4):
        dice, games = Random(seed), []
        cup = Organizer(6, *stages, conferences=2, divisions=2)
        for _ in range(3):
            for _ in range(15):
                with suppress(Refusal):
                    meddle(cup, dice, games)
            imported = schedule_importer(cup.draw, cup.names).accepted(exported(cup))
            assert imported == (cup.competition, (), ()), seed
    teams = entrants_importer(cup.teams).accepted(exported(cup)).value
    assert sorted(each.name for each in teams) == [f"T{team}" for team in range(6)]


def test_an_export_fills_another_competition_with_its_named_winners():
    cup, copy = Organizer(TEAMS, SINGLE), Organizer(TEAMS, SINGLE)
    cup.enter(cup.ready[0], MatchupResult((7, 7), named_winner=Side.AWAY)).play_out(max)
    copy.keep(schedule_importer(copy.draw, copy.names).accepted(exported(cup)).value)
    assert copy.champion == cup.champion == 3
