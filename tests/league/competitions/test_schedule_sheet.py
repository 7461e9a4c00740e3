"""Schedules, as leagues keep them and as sports sites publish them."""

from dataclasses import replace
from datetime import datetime, time, timedelta

import pytest

from companion.base.errors import BadInput
from companion.base.sides import Side
from companion.league.competitions.model import BOTH_FORFEIT, CANCELLED, MatchupResult
from companion.league.competitions.schedule_sheet import ScheduleReader, schedule_importer
from companion.sheets.importing import SheetUpload
from companion.sheets.reading import ColumnChoices, read_as
from tests.league.competitions.organizer import LISTED, SINGLE, Organizer
from tests.sheets.books import workbook

HEADER = "Week,Home,Away,Home score,Away score\n"
TEAMS = ("Owls", "Jets", "Lions", "Rams")
OWLS_WIN = MatchupResult((21, 14))


def rows(content, teams=TEAMS):
    cup = Organizer(teams, LISTED, SINGLE)
    reader = ScheduleReader(cup.competition, cup.names)
    sheet = read_as(content.encode() if isinstance(content, str) else content, reader.kind)
    sheet.check_doubts()
    return reader.rows_of(sheet)[0]


def games(content, teams=TEAMS):
    return [(row.round or row.round_name, *row[2:5]) for row in rows(content, teams)]


IN_WEEK_3 = [
    HEADER + "3,Owls,Jets,21,14",
    "Fall 2026\n\nRound;Date;Visitor;Pts;Home Team;Pts\nWeek 3;9/12;Jets;14;Owls;21.0",
    "wk\thome\tscore\tscore\taway\nR3\tOwls\t21 (OT)\t14\tJets",
    "Week #,HomeTeam,AwayTeam,HOMESCORE,score_away\n3,Owls,Jets,21,14",
    "Week,Away,Home,Result\n3,Jets,Owls,14 \u2013 21",
    "Week,Matchup,Score\n3,Jets @ Owls,14-21\n3,Lions have a bye,",
    "Week,Match,Final\n3,Owls vs. Jets,21:14",
    "Week,Game,Score,Score\n3,Jets at Owls,14,21",
    "Home,Away,Score\nWeek 3,,\nOwls,Jets,21-14\nLions,BYE,",
    "Week 3\nHome,Away,Score\nOwls,Jets,21-14\nPlayed at the hall,,",
    HEADER + "3,Lions,bye,,\n,Owls,Jets,21,14\n" + HEADER + "Total,,,21,14",
    "Match Number,Round Number,Date,Location,Home Team,Away Team,Group,Result\n"
    "9,3,03/01/2026 12:30,Hall,Owls,Jets,Group A,21 - 14\n10,4,,,To be announced,TBD,,",
    "Week,Day,Date,Time,Winner/tie,,Loser/tie,Date,Pts,Pts,YdsW,TOW,YdsL,TOL\n"
    "3,Sat,2026-01-03,1:00PM,Owls,,Jets,boxscore,21,14,300,1,200,2",
    "Rk,Wk,Date,Winner,Pts,,Loser,Pts,Notes\n1,3,Sep 12 2026,(4) Owls,21,N,Jets,14,",
    "Week,Day,Date,VisTm,Pts,,HomeTm,Pts,Time\n3,Sat,January 3,Jets,14,@,Owls,21,1:00 PM",
    "game_id,season,game_type,week,gameday,weekday,away_team,away_score,home_team,home_score,"
    "location,result,total,away_rest,home_rest,away_coach,home_coach\n"
    "x,2026,REG,3,2026-01-03,Sunday,Jets,14,Owls,21,Home,7,35,7,7,Al,Bo",
    "Round,Date,Team 1,FT,HT,Team 2\n3,Sat Jan 3 2026,Owls,21-14 (a.e.t.),7-0,Jets",
    "Round,Wk,Day,Time,Home,xG,Score,xG,Away,Attendance\n"
    "Regular season,3,Sat,12:30,Owls,1.8,(4) 21\u201314 (3),0.6,Jets,120",
    "id,state,round,player1,player2,winner,loser,scores_csv\n7,complete,3,Owls,Jets,Owls,Jets,21-14",
    "Round,Team A,Score A,Team B,Score B\n3,Owls,21,Jets,14",
    "Week,Team,H/A,Opponent,PF,PA\n3,Jets,@,Owls,14,21",
    "Week,Team,Opponent,Opp score,Score\n3,Owls,Jets,14,21",
    "Week,Away,Home,Winner,Winning score,Losing score\n3,Jets,Owls,Owls,21,14",
    "Week,Away,Home,Winner,Score\n3,Jets,Owls,Owls,21-14",
    "Game Week,home_team_name,away_team_name,home_team_goal_count,away_team_goal_count,"
    "home_team_goal_count_half_time,home_team_corner_count\n3,Owls,Jets,21,14,7,5",
    "Team 2,FT,Team 1,Round\nJets,21-14,Owls,3",
    HEADER + "3.00E+00,Owls,Jets,2.10E+01,1.40E+01",
    "Week,Home,,Away,\n3,Owls,21,Jets,14",
    "Week 3,Owls,21,Jets,14",
    HEADER.replace("Home score,Away score", "Score") + "3,Owls,Jets,21:14:00",
    workbook(S=[["Week", "Home", "Away", "Score"], [3, "Owls", "Jets", time(21, 14)]]),
    workbook(**{"Week 3": [["Home", "Away", "Score"], ["Owls", "Jets", "21-14"]]}),
]
IN_NO_ROUND = [
    "Div,Date,Time,HomeTeam,AwayTeam,HTHG,HTAG,FTHG,FTAG,FTR,HS,AS,B365H,AHh\n"
    "E0,03/01/26,20:00,Owls,Jets,7,0,21,14,H,9,8,1.5,-1",
    "Country,League,Season,Date,Home,Away,HG,AG,Res\nX,Y,2025/2026,03/01/26,Owls,Jets,21,14,H",
    "Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,LOG,Notes\n"
    "Sat Jan 3 2026,7:30p,Jets,14,Owls,21,Box Score,OT,120,2:17,",
    ",Date,Visitor,G,Home,G.1,Unnamed: 5,Att.\n0,2026-01-03,Jets,14.0,Owls,21.0,SO,120",
    "date,season,neutral,playoff,team1,team2,elo1,elo2,score1,score2,result1\n"
    "2026-01-03,2025,0,0,Owls,Jets,1500,1400,21,14,1",
    "date,team1,team2,proj_score1,proj_score2,score1,score2,xg1,xg2\nx,Owls,Jets,2,1,21,14,1,1",
    "Date,home,visitor,FT,hgoal,vgoal,result\n2026-01-03,Owls,Jets,21-14,21,14,H",
    "Heim;Gast;Ergebnis\nOwls;Jets;21-14",
    "Owls - Jets,21-14",
]


@pytest.mark.parametrize(
    "content",
    IN_WEEK_3 + IN_NO_ROUND,
    # A workbook holds the time of day, and every worker must give a test the same id.
    ids=lambda each: "workbook" if isinstance(each, bytes) else each[:40],
)
def test_the_same_game_in_each_way_that_it_is_written(content):
    assert games(content) == [(3 if content in IN_WEEK_3 else "", "Owls", "Jets", OWLS_WIN)]


def test_a_winner_who_was_away_is_away():
    text = "Week,Winner/tie,,Loser/tie,PtsW,PtsL\n1,Jets,@,Owls,21,7\n1,Lions,,Rams,3,3"
    assert games(text) == [
        (1, "Owls", "Jets", MatchupResult((7, 21))),
        (1, "Lions", "Rams", MatchupResult((3, 3))),
    ]


def test_rounds_under_an_unknown_title_are_told_by_their_cells():
    text = "Spiel,Spieltag,Heim,Gast\n1,2,Owls,Jets\n2,2,Lions,Rams\n3,4,Owls,Rams"
    assert [row.round for row in rows(text)] == [2, 2, 4]


def test_what_a_spreadsheet_made_of_a_date_or_a_score_is_read():
    late = timedelta(hours=35, minutes=7)
    book = workbook(
        S=[["Week", "Home", "Away", "Score"], [datetime(2026, 9, 12), "Owls", "Jets", late]]
    )
    assert games(book) == [("2026-09-12", "Owls", "Jets", MatchupResult((35, 7)))]


@pytest.mark.parametrize(
    ("last", "days"),
    [("", ["14", "14", None, None]), ("2026-03-22", ["14", None, None, "22"])],
)
def test_a_date_that_is_written_once_beside_its_round_is_the_whole_rounds(last, days):
    text = "Week,Date,Home,Away\n1,2026-03-14,Owls,Jets\n,,Lions,Rams\n2,,Owls,Rams\n"
    assert [row.when and row.when[-2:] for row in rows(f"{text},{last},Jets,Lions")] == days


def test_a_team_may_be_called_bye():
    assert games(HEADER + "1,Bye,Owls,21,14", ("Owls", "Bye")) == [(1, "Bye", "Owls", OWLS_WIN)]


@pytest.mark.parametrize(
    "text",
    [
        "playoff,team1,team2\n0,Owls,Jets\n1,Owls,Jets",
        "game_type,week,home_team,away_team\nREG,1,Owls,Jets\nWC,19,Owls,Jets",
        "Date,Visitor,Home\nJan 3,Jets,Owls\nPlayoffs,,\nJan 9,Jets,Owls",
    ],
)
def test_a_sheet_may_mark_its_playoffs_apart_from_the_round(text):
    assert [row.in_playoffs for row in rows(text)] == [False, True]


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        (",,", None),
        ("-,-,", None),
        ("PPD,,", None),
        ("0,0,Scheduled", None),
        ("0,0,Final", MatchupResult((0, 0))),
        ("W,F,", MatchupResult(forfeit=Side.AWAY)),
        ("Forfeit,,", MatchupResult(forfeit=Side.HOME)),
        ("F,F,", BOTH_FORFEIT),
        ("Cancelled,,", CANCELLED),
        (",,Canceled", CANCELLED),
    ],
)
def test_what_stands_in_place_of_a_score(scores, result):
    text = f"{HEADER.strip()},Status\nSnow Bowl,Owls,Jets,{scores}"
    assert games(text) == [("Snow Bowl", "Owls", "Jets", result)]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEADER + "1,Owls,Jets,7,", "row 2: has no away score"),
        (HEADER + "1,Owls,Jets,7,-3", "row 2: the away score, '-3', is not"),
        (HEADER + "1,Owls,Jets,7,3.5", "row 2: the away score"),
        (HEADER + "1,Owls,Jets,7,123456", "row 2: the away score"),
        (HEADER + "#REF!,Owls,Jets,,", "row 2: '#REF!' is a spreadsheet's error"),
        (HEADER + "1,Owls,,,", "row 2: has no away team"),
        (HEADER + "99999,Owls,Jets,,", "row 2: a round's number"),
        (HEADER + "1,Owls,Jets,7,3,5", "row 2: has more cells"),
        (HEADER + "Bowl\uffff,Owls,Jets,7,3", r"row 2: round: holds U\+FFFF"),
        ("Home,Away,Score\nOwls,Jets,2026-07-03 00:00:00", "makes a date"),
        ("Home,Away,Score\nOwls,Jets,3-Jul", "makes a date"),
        ("Home,Away,Home score\nOwls,Jets,3", "none for the other's"),
        ("Home,Away,Score\nOwls,Jets,3", "'Score' looks like scores"),
        ("Home,Away,Us,Them\nOwls,Jets,3,7", "'Us' looks like scores"),
        ("Home,Away,Early,Late\nOwls,Jets,3-0,7-3", "'Early' looks like scores"),
        ("Result,Away,Home\n21-14,Jets,Owls", "whose score comes first"),
        ("Home,Away,Home pts,Away pts,Result\nOwls,Jets,3,0,21-14", "'Result' looks like"),
        ("Season,Home,Away\n2025,Owls,Jets\n2026,Owls,Jets", "holds 2 seasons"),
        ("Week,Home\n1,Owls", "home and away"),
        (HEADER, "no matchups"),
    ],
)
def test_an_unclear_schedule_is_refused_with_its_cause(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        rows(text)


def test_numbers_that_are_no_scores_raise_no_question():
    text = "Game #,Table,Time,Home,Away,Home record\n1,2,19:30,Owls,Jets,3-1"
    assert games(text) == [("", "Owls", "Jets", None)]


def test_a_preview_asks_about_a_column_and_takes_the_answer():
    cup = Organizer(TEAMS, LISTED)
    importer = schedule_importer(cup.draw, cup.names)
    upload = SheetUpload(b"Home,Away,Them,Us\nOwls,Jets,14,21", "s.csv")
    asked = importer.previewed(upload)
    assert asked.problem.startswith("s.csv: the column 'Them' looks like scores")
    assert [(each.meaning, each.in_doubt) for each in asked.columns] == [
        *(("home", False), ("away", False), (None, True), (None, True))
    ]
    answered = replace(upload, layout=ColumnChoices(None, {"C": "away_score", "D": "home_score"}))
    assert [each.words for each in importer.previewed(answered).changes] == [
        "Round 1: Owls v Jets",
        "Round 1: Owls 21, Jets 14",
    ]
    passed_over = replace(upload, layout=ColumnChoices(None, {"C": "none", "D": "none"}))
    assert len(importer.accepted(passed_over).changes) == 1
