"""Changes of plan on a running box, and the dates in sheets and calendars."""

import pytest
from icalendar import Calendar

from companion.league.competitions.schedule_sheet import schedule_importer, schedule_preview
from companion.sheets.importing import SheetUpload
from tests.league.competitions import test_sheet_import as sheets
from tests.league.competitions.cup import PLAYOFFS, ROUND_ROBIN, Cup, finish_game
from tests.league.competitions.organizer import LISTED, SINGLE, Organizer


def test_a_change_does_what_its_preview_showed_or_nothing(daemon):
    cup, late = Cup(daemon, ROUND_ROBIN), {"add": {"name": "Rams"}}
    version, preview = daemon.state["version"], cup.post("teams?preview=yes", **late)
    assert daemon.state["version"] == version
    cup.post("teams", add={"name": "Cubs"})
    assert "since the preview" in cup.refusal(f"teams?version={preview['version']}", **late)
    assert len(daemon.get("/api/teams")["teams"]) == 5
    preview = cup.post("teams?preview=yes", **late)
    reply = cup.post(f"teams?version={preview['version']}", **late)
    assert reply["changes"] == preview["changes"] and len(reply["matchups"]) == 15
    assert cup.refusal("teams", **late) == "Rams is in this competition already."
    for route, body, cause in (
        ("teams", {}, "give either 'add', or 'replace' and 'with'"),
        ("teams", {"replace": "Owls"}, "give either"),
        ("teams", {"replace": "Owl", "with": {"name": "A"}}, "unknown team 'Owl'"),
        ("teams", {"add": {"name": "Home"}}, "add: a team needs a name"),
        ("teams?preview=ys", late, "preview: say yes or no"),
        ("stages", {"stages": []}, "from 1 to 8 stages"),
        ("stages", {"stages": [ROUND_ROBIN | {"rules": "none"}]}, "stage 1, rules: unknown"),
        ("stages", {"stages": [PLAYOFFS, ROUND_ROBIN]}, "a bracket ends the competition"),
    ):
        status, reply = daemon.request(f"{cup.path}/{route}", body)
        assert status == 400 and cause in reply["error"], reply


def test_a_game_in_play_stays_its_teams_through_a_replacement_an_undo_and_a_merge(daemon):
    cup = Cup(daemon, ROUND_ROBIN)
    first = cup.ready[0]
    daemon.do("new_game", matchup=first["id"])
    reply = cup.post("teams", replace="Owls", inherit=True, **{"with": {"name": "Foxs"}})
    finish_game(daemon, 7, 0)
    daemon.do("undo")
    daemon.do("redo")
    right = daemon.post("/api/teams", {"name": "Foxes"})["id"]
    daemon.post(f"/api/teams/{reply['teams'][-1]['id']}/merge", {"into": right})
    assert (cup.matchup(first)["home"], cup.matchup(first)["status"]) == ("Owls", "final")
    best = cup.detail["standings"][0]
    assert (best["team"], best["wins"], len(cup.detail["standings"])) == ("Foxes", 1, 4)
    following = daemon.post("/api/competitions", daemon.get(f"{cup.path}/next-season"))
    assert (following["name"], following["teams"][0]["name"]) == ("Winter Cup 2", "Foxes")


def test_a_calendar_follows_the_dates_and_keeps_names_as_text(daemon):
    odd = "É; BEGIN:VEVENT, \\n" + "é" * 20
    cup = Cup(daemon, {"format": "single_elimination"}, teams=("Owls", odd, "Jets"))
    first, final = (each["id"] for each in cup.detail["matchups"])
    dates = {first: "2027-01-09T19:30", final: "2027-01-16"}
    cup.post("matchups", change=[{"matchup": key, "when": when} for key, when in dates.items()])

    def events(query=""):
        calendar = Calendar.from_ical(daemon.get(f"{cup.path}/calendar.ics{query}"))
        return {str(e["uid"]): (str(e["summary"]), str(e.start)) for e in calendar.events}

    assert events() == {
        first: (f"{odd} v Jets", "2027-01-09 19:30:00"),
        final: ("Owls v Winner of game 1", "2027-01-16"),
    }
    assert [*events("?team=jets")] == [first]
    cup.enter({"id": first}, 0, 7)
    cup.post("matchups", change=[{"matchup": first, "when": None}])
    assert events(f"?team={cup.detail['teams'][2]['id']}") == {final: ("Owls v Jets", "2027-01-16")}
    assert daemon.request(f"{cup.path}/calendar.ics?team=Nobody")[0] == 400


def imported(cup, text):
    done = schedule_importer(cup.draw, cup.names).accepted(SheetUpload(text.encode(), "s.csv"))
    cup.keep(done.value)
    return done


@pytest.mark.parametrize(
    ("titles", "cells", "when", "warning"),
    [
        ("Date,Time", "2027-01-09,19:30", "2027-01-09T19:30", ""),
        ("Game date,Kickoff", "1/19/2027,7:30:00 PM", "2027-01-19T19:30", ""),
        ("Day,Date,Start", "Tue,19/1/27,12am", "2027-01-19T00:00", ""),
        ("When", '"Sat, Jan 9, 2027, 7 p.m."', "2027-01-09T19:00", ""),
        ("Date", "9.1.2027 19:30", "2027-01-09T19:30", ""),
        ("Date,Time", "2027-01-09 00:00:00,TBD", "2027-01-09", ""),
        ("Date", "1/9/2027", "2027-01-09", "read with the month first"),
        ("Date", "January 9", None, "is passed over"),
    ],
)
def test_a_sheets_dates_are_read_as_people_write_them(titles, cells, when, warning):
    cup = Organizer(2, LISTED)
    done = imported(cup, f"Home,Away,{titles}\nT0,T1,{cells}")
    assert cup.competition.dates.get("0-1") == when
    assert len(done.warnings) == bool(warning) and warning in "".join(done.warnings)


def test_a_date_that_is_empty_or_unreadable_changes_none_and_holds_up_no_result():
    cup = Organizer(4, LISTED)
    imported(cup, "Home,Away,Date\nT0,T1,2027-01-09 19:00\nT2,T3,2027-01-09\nT0,T2,2027-01-16")
    dates = cup.competition.dates
    done = imported(cup, "Home,Away,Date,Score\nT0,T1,2027-01-09,\nT2,T3,#REF!,7-0\nT0,T2,,")
    assert cup.competition.dates == dates and cup.between(2, 3).result.score == (7, 0)
    assert done.warnings[0].startswith("row 3: its date is left out, since '#REF!' is not a date")


def test_an_export_gives_another_competition_its_dates():
    cup, copy = (Organizer(4, SINGLE) for _ in range(2))
    for each, when in zip(cup.matchups, ("2027-01-09T00:00", "2027-01-10"), strict=False):
        cup.reschedule(each, when=when)
    done = schedule_importer(copy.draw, copy.names).accepted(sheets.exported(cup))
    assert done.value.dates == cup.competition.dates != {}


def test_a_sheet_names_its_new_teams_and_may_go_on_naming_one_that_was_replaced():
    cup, text = (
        Organizer(3, LISTED),
        "Week,Home,Away,Score\n1,T0,T1,7-0\n2,T0,T2,\n3,T3,t4,\n4,T4,TBD,",
    )
    preview = schedule_preview(cup.draw, cup.names, SheetUpload(text.encode(), "s.csv"))
    assert preview.new_teams == ["T3", "t4"] and "unknown team 'T3'" in preview.problem
    imported(cup.add_team().add_team(), text)
    assert imported(cup.replace(0), text).changes == ()
    assert [each.teams for each in cup.matchups] == [(0, 1), (5, 2), (3, 4)]
