"""Sheets that are sound give just what they say, however they are saved. Others are refused."""

import csv
import re
from datetime import date
from datetime import time as clock_time
from decimal import Decimal
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.names import name_key
from companion.base.sides import PerSide, Side
from companion.game.reports.player_lines import PlayerLines
from companion.league.competitions.draw import Draw
from companion.league.competitions.schedule_dates import has_the_day_first, when_in
from companion.league.competitions.schedule_sheet import schedule_importer
from companion.league.competitions.teams_sheet import entrants_importer
from companion.league.games.box_score_sheet import box_score_importer
from companion.league.games.notebook_sheet import notebook_importer
from companion.sheets.importing import SheetUpload
from companion.sheets.writing import write_csv, write_workbook
from companion.weighin.sheets import roster_importer
from companion.weighin.weight_limit import Limit
from tests.fuzz.damage import damaged, fuzz, members_of, refused_clearly, slow_fuzz, zipped
from tests.league.competitions.organizer import LISTED, SINGLE, Organizer

TEAMS = ("Owls", "Jets", "49ers", "St. Louis", "Los Niños")
LEAGUE = Organizer(TEAMS, LISTED, SINGLE)
SIDES = dict(zip(TEAMS, Side, strict=False))
IMPORTERS = {
    "roster": roster_importer((), Limit()),
    "schedule": schedule_importer(LEAGUE.draw, LEAGUE.names),
    "teams": entrants_importer(LEAGUE.teams),
    "box score": box_score_importer(PerSide(*SIDES), SIDES.get, PlayerLines([], [])),
    "notebook": notebook_importer(LEAGUE.teams, [], lambda _: None),
}
SAMPLES = {
    "roster": "No.|Pos|Player|Weight (g)|Stationary\n#12|QB|Ortiz, Sam|3.4|yes\n55|C|Pat|2,6 g|no",
    "schedule": "Week|Date|Time|Home|Score|Away|Score\n"
    "R1|3/14/2026|7 pm|Owls|21|Jets|F\n2|2026-03-21|19:00|Jets|0|Owls|3 (OT)",
    "teams": "Seed|Team|Pool\n2|Owls|A\n1|Jets|B",
    "box score": "Team|No|Name|Comp|Pass yds|Rush|Rush yds\n"
    "Owls|12|Sam|3/5|41|2|-4\nJets|22||||6|80t",
    "notebook": "Date|Team|Opponent|Score|No|Rush|Rush yds\n"
    "3/14/87|Owls|at Jets|21-14|22|6|31\n||||30|1|2",
}
ODD_CELLS = [
    *("", "0", "-1", "00", "999", "1000", "9999", "99999999999", "2.5", "1E+05", "1e999", "NaN"),
    *(
        "١٢",
        "²",
        "\uff11",
        "½",
        "#N/A",
        "=1+1",
        "'",
        "-",
        "?",
        "x" * 90,
        "\uffff",
        "\u200b",
        "\u202e",
    ),
    *(
        "Bye",
        "TBD",
        "F",
        "Cancelled",
        "Total",
        "Final",
        "Playoffs",
        "Home",
        "Team",
        "Score",
        "Date",
    ),
    *("Owls v Jets", "at", "at Owls", "7-3", "-7", "3/5", "21:14:00", "24:00", "13 pm", "Winner"),
    *("2/30/2026", "0001-01-01", "9999-12-31", "2026-W11-6", "20260314", "14.3.26", *TEAMS),
]

letters = st.characters(categories=("Lu", "Ll"), max_codepoint=0x17E)
names = st.builds(
    "{}{}{}zz".format,
    st.sampled_from(["", "=", "@", "+", "-", '"', "Dr. "]),
    st.text(letters, min_size=1, max_size=5),
    st.sampled_from(["", " ", ", ", "; ", "'", ' "', " | ", " & ", " 2 ", " v "]),
)
days = st.dates(date(2000, 1, 1), date(2049, 12, 31))


def as_text(delimiter, encoding, line_end):
    def save(rows):
        csv.writer(text := StringIO(), delimiter=delimiter, lineterminator=line_end).writerows(rows)
        return text.getvalue().encode(encoding)

    return save


def as_workbook(rows):
    return write_workbook([("Sheet", rows)])


ways_to_save = st.sampled_from([write_csv, as_workbook]) | st.builds(
    as_text,
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)


def imported(kind, titles, rows, data):
    """With its columns in any order, perhaps under a title, and saved in any way."""
    order = data.draw(st.permutations(range(len(titles))))
    above = data.draw(st.sampled_from([[], [["Winter league"], []]]))
    grid = [*above, *([row[at] for at in order] for row in (titles, *rows))]
    return IMPORTERS[kind].accepted(SheetUpload(data.draw(ways_to_save)(grid), kind)).value


def grid_of(kind):
    return [line.split("|") for line in SAMPLES[kind].split("\n")]


def check_import(kind, content):
    """Its preview and its import agree, and neither is silent about a sheet that does nothing."""
    upload = SheetUpload(content, kind)
    preview = refused_clearly(IMPORTERS[kind].previewed, upload)
    done = refused_clearly(IMPORTERS[kind].accepted, upload)
    assert (done is None) == (preview is None or preview.problem is not None)
    assert done is None or (done.changes == preview.changes and done.warnings == preview.warnings)
    return done


@fuzz
@given(
    st.dictionaries(st.integers(1, 99), st.tuples(names, st.integers(1, 999)), min_size=1),
    st.data(),
)
def test_a_roster_keeps_every_number_name_and_weight(figures, data):
    rows = [(number, name, Decimal(cg) / 100) for number, (name, cg) in figures.items()]
    read = imported("roster", ("Number", "Name", "Weight (g)"), rows, data)
    assert [(each.number, each.name, each.grams) for each in read] == rows


@fuzz
@given(st.lists(names, min_size=1, unique_by=name_key), st.data())
def test_a_list_of_teams_is_put_in_the_order_of_its_seeds(teams, data):
    rows = data.draw(st.permutations(list(enumerate(teams, 1))))
    assert [each.name for each in imported("teams", ("Seed", "Team"), rows, data)] == teams


points = st.integers(0, 120)
matchups = st.tuples(
    st.permutations(TEAMS), st.none() | st.tuples(points, points), days, st.times()
)


@fuzz
@given(st.lists(matchups, min_size=1, max_size=6), st.data())
def test_a_schedule_keeps_every_team_score_and_date(games, data):
    titles = ("Week", "Date", "Time", "Home", "Away", "Home score", "Away score")
    rows = [
        (week, f"{day}", f"{time:%H:%M}", *teams[:2], *(score or (None, None)))
        for week, (teams, score, day, time) in enumerate(games, 1)
    ]
    draw = Draw(imported("schedule", titles, rows, data))
    assert [
        (
            draw.competition.dates[each.key],
            *(TEAMS[team] for team in each.teams),
            *(each.result.score if each.result else (None, None)),
        )
        for each in draw.matchups_of(0)
    ] == [(f"{day}T{time}", *rest) for _, day, time, *rest in rows]


DAY_FORMS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%-m/%-d/%y", "%b %-d, %Y", "%A, %B %-d, %Y"),
    *("%a %-d %b %Y", "%-d-%b-%y", "%b. %-d, %Y", "%B %-dth, %Y", "%-d %B %Y", "%d.%m.%Y"),
    "%-d.%-m.%y",
]
TIME_FORMS = [
    *("%H:%M", "%H:%M:%S", "%-I:%M %p", "%-I:%M%P", "%-I:%M:%S %p", "%-I.%M %P", "%H.%M"),
    *("%H:%M:%S.%f", "%H:%M:%S+02:00", "%H:%M - 23:59", "%-I:%M %p to 11:59 PM", "%-I:%M %p EST"),
    *("%H:%M (doors 18:00)", "%-I %M %p"),
]


@fuzz
@given(
    days,
    st.times(clock_time(1)),
    st.sampled_from(DAY_FORMS),
    st.sampled_from(TIME_FORMS),
    st.booleans(),
)
def test_a_date_and_time_are_read_rightly_or_refused(day, time, day_form, time_form, is_one_cell):
    written = day.strftime(day_form), time.strftime(time_form)
    meaning = "day_first_date" if has_the_day_first(written[:1]) else "date"
    assert when_in({meaning: written[0]}) == f"{day}"
    cells = (
        {meaning: " ".join(written)} if is_one_cell else {meaning: written[0], "time": written[1]}
    )
    read = refused_clearly(when_in, cells)
    assert read == f"{day}T{time:%H:%M}" or (read is None and time_form not in TIME_FORMS[:8])


runs = st.dictionaries(
    st.integers(1, 99), st.tuples(st.integers(1, 30), st.integers(-30, 300)), min_size=1, max_size=4
)
RUN_TITLES = ("Team", "Number", "Rushing attempts", "Rushing yards")


def runs_in(lines):
    return {
        int(e.number): (e.counts["rushing_attempts"], e.counts.get("rushing_yards", 0))
        for e in lines
    }


@fuzz
@given(runs, runs, st.data())
def test_a_box_score_gives_each_player_his_own_line(home, away, data):
    rows = [
        (t, n, *run) for t, own in zip(SIDES, (home, away), strict=True) for n, run in own.items()
    ]
    read = imported("box score", RUN_TITLES, data.draw(st.permutations(rows)), data)
    assert (runs_in(read.home), runs_in(read.away)) == (home, away)


@fuzz
@given(st.dictionaries(days, st.tuples(points, points, runs), min_size=1, max_size=4), st.data())
def test_a_notebook_keeps_every_game_apart(games, data):
    rows = [
        (f"{day:%m/%d/%Y}", "at Jets", f"{ours}-{theirs}", "Owls", number, *run)
        for day, (ours, theirs, own) in games.items()
        for number, run in own.items()
    ]
    rows += data.draw(st.sampled_from([[], [("Total", "", "", "", 74, 17, 82)]]))
    read = imported("notebook", ("Date", "Opponent", "Score", *RUN_TITLES), rows, data)
    assert games == {
        date.fromisoformat(e.played_on): (e.score.away, e.score.home, runs_in(e.box_score.away))
        for _, e in read
    }


@pytest.mark.parametrize("kind", SAMPLES)
@fuzz
@given(st.data())
def test_odd_cells_and_damaged_text(kind, data):
    grid = grid_of(kind)
    assert check_import(kind, write_csv(grid)).changes
    check_import(kind, data.draw(damaged(write_csv(grid))))
    for _ in range(data.draw(st.integers(1, 3))):
        row = grid[data.draw(st.integers(0, len(grid) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(st.sampled_from(ODD_CELLS))
    check_import(kind, write_csv(grid[data.draw(st.integers(0, 1)) :]))


@slow_fuzz
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_a_workbook_with_a_damaged_part(kind, data):
    parts = members_of(as_workbook(grid_of(kind)))
    name = data.draw(st.just("xl/worksheets/sheet1.xml") | st.sampled_from(sorted(parts)))
    found = data.draw(st.sampled_from([*re.finditer(rb'(?<=>)[^<]+|(?<==")[^"]*', parts[name])]))
    odd = data.draw(st.sampled_from([*ODD_CELLS, *"nbdes", "str", "XFD1048576"])).encode()
    well_formed = parts[name][: found.start()] + odd + parts[name][found.end() :]
    for content in (well_formed, data.draw(damaged(parts[name]))):
        check_import(kind, zipped(parts | {name: content}))
