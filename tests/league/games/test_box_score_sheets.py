"""Box scores out of sheets: one game's, and a notebook's."""

import pytest

from companion.base.errors import BadInput
from companion.base.sides import PerSide, Side
from companion.game.model.box_score import TypedLine
from companion.game.reports.exports import players_csv
from companion.game.reports.player_lines import PlayerLines
from companion.game.reports.typed_lines import TYPABLE, as_player_line
from companion.league.games.box_score_sheet import box_score_importer
from companion.league.games.notebook_sheet import MOST_GAMES_IN_A_SHEET, notebook_importer
from companion.league.teams.directory import TeamDirectory
from companion.sheets.importing import SheetUpload

SIDES = {"Owls": Side.HOME, "Bears": Side.AWAY}


def read(content, present=None):
    importer = box_score_importer(PerSide(*SIDES), SIDES.get, present or PlayerLines([], []))
    return importer.accepted(SheetUpload(content.encode(), "box.csv"))


def notebook(content):
    importer = notebook_importer(TeamDirectory(), [], lambda _: None)
    return importer.accepted(SheetUpload(content.encode(), "book.csv"))


def test_a_downloaded_box_score_reads_back_with_no_change():
    everything = as_player_line(TypedLine(dict.fromkeys(TYPABLE, 3), "00", "=Reed"))
    present = PlayerLines(
        [everything], [as_player_line(TypedLine({"rushing_yards": -4}, name="T"))]
    )
    content = players_csv(zip(SIDES, (present.home, present.away), strict=True)).decode()
    box_score, changes, warnings = read(content, present)
    assert (changes, warnings) == ((), ())
    assert as_player_line(box_score.home[0]) == everything


def test_short_titles_belong_to_the_group_on_their_left():
    box_score, _, warnings = read(
        "Team,Player,C/A,Yds,TD,Int,Carries,Yds,Avg,Rec,Yds,Long,FG,Tkl,Int\n"
        "Owls,#12 Reed,6 of 8,175,2,1,,,,,,,,,\n"
        ",Tan,,,,,3,\N{MINUS SIGN}2,-0.7,-,,,,,\n"
        ",tan,,,,,,,,2,90,80t,1/2,4,1\n"
        ",Totals,6/8,175,,,,,,,,,,,\n"
    )
    reed, tan = map(as_player_line, box_score.home)
    assert (reed.number, reed.name, reed.passing.rating) == ("12", "Reed", 116.7)
    assert (tan.number, tan.rushing.yards, tan.receiving.longest) == ("", -2, 80)
    assert (tan.kicking.field_goals_tried, tan.defense.interceptions) == (2, 1)
    assert box_score.away is None
    assert warnings == ("row 5: left out, since it names no player",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Team,Name,Yds\nOwls,Reed,5", "say what the column 'Yds' means"),
        ("Name,Runs\nReed,5", "each player's team"),
        ("Team,Name,Runs\nLions,Reed,5", "row 2: the team 'Lions' is neither Owls nor Bears"),
        ("Team,Name,Runs\nOwls,Reed,five", "row 2: 'five' under runs is not a whole number"),
        ("Team,Name,Runs\nOwls,Reed,-1", "runs cannot be fewer than none"),
        ("Team,Name,Runs\nOwls,Reed,1\nOwls,Reed,2", "row 3: gives Reed his runs a second time"),
        ("Team,Name,C/A\nOwls,Reed,9/8", r"more passes completed \(9\) than passes thrown \(8\)"),
        ("Team,No,Runs\nOwls,QB,1", "'qb' is not a uniform number"),
        ("Team,No,Runs\n" + "".join(f"Owls,{n},1\n" for n in range(101)), "at most 100 players"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_a_notebook_s_rows_are_gathered_into_games():
    games, _, warnings = notebook(
        "Date,Team,Opp,Score,Name,Rush Yds\n"
        "3/4/87,Owls,at Bears,W 21-14,Reed,100\n"
        ",,,,Tan,20\n"
        ",Bears,Owls,14-21,Ito,30\n"
        ",Owls,Bears,0-3,,\n"
        "14/4/1987,Owls,Atoms,7-7,Reed,5\n"
    )
    told = [(g.played_on, g.home, g.score.home, len(g.box_score.away or ())) for _, g in games]
    assert told == [
        ("1987-04-03", "Bears", 14, 2),
        ("1987-04-03", "Owls", 0, 0),
        ("1987-04-14", "Owls", 7, 0),
    ]
    assert warnings[-1] == "Atoms will be a new team"
    games, _, warnings = notebook("Date,Team,Opp,Score,Name,Runs\n3/4/65,Owls,Bears,7-0,Reed,1")
    assert (games[0].game.played_on, "month first" in warnings[0]) == ("1965-03-04", True)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("soon,Owls,Bears,7,0,Reed,1", "row 2: 'soon' is not a date"),
        ("1987-01-02,Owls,OWLS,7,0,Reed,1", "cannot play itself"),
        ("1987-01-02,Owls,,7,0,Reed,1", "give the team, its opponent and the score"),
        ("1987-01-02,Owls,Bears,7,,Reed,1", "under the opponent's points is not a whole"),
        ("1987-01-02,Owls,Bears,-7,0,Reed,1", "from 0 to 9999"),
        (
            "\n".join(f"1987-01-02,A,B,{n},0,Reed,1" for n in range(MOST_GAMES_IN_A_SHEET + 1)),
            "import it in parts",
        ),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_notebook_is_refused_with_its_cause(rows, cause):
    with pytest.raises(BadInput, match=cause):
        notebook(f"Date,Team,Opponent,PF,PA,Name,Runs\n{rows}")
