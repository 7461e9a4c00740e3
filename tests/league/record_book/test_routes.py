"""Careers, typed box scores and the record book, on the real daemon."""

from tests.league.competitions.cup import Cup
from tests.league.games.test_routes import enter, finish, sheet, team_id
from tests.running import AS_A_FILE


def runs(yards, number=22, name="Reed"):
    return {
        "number": number,
        "name": name,
        "counts": {"rushing_attempts": 9, "rushing_yards": yards},
    }


def typed(box, day, *lines, home="Bears", away="Lions"):
    return enter(box, home, away, 7, 0, played_on=day, box_score={"home": lines})


def record(box, span, group="rushing", name="yards"):
    groups = {each["name"]: each["records"] for each in box.get("/api/record-book")["groups"]}
    best = next(each for each in groups[group] if each["name"] == name)[span]
    holders = [(e["player"] or {"name": e["team"]})["name"] for e in best["holders"]]
    return best["value"], *holders


def careers(box, team="Bears"):
    players = box.get(f"/api/teams/{team_id(box, team)}")["career"]["players"]
    return [(each["number"], each["name"], each["rushing"]["yards"]) for each in players]


def set_roster(box, **numbers):
    roster = [{"number": number, "name": name} for name, number in numbers.items()]
    box.post(f"/api/teams/{team_id(box, 'Bears')}", {"roster": roster})


def test_the_book_follows_a_void_a_correction_a_merge_and_a_roster(no_box):
    box = no_box
    typed(box, "1987-09-01", runs(100), runs(40, 30, "Tan"))
    typed(box, "1987-09-08", runs(100, 30, "Tan"))
    misspelt = typed(box, "1988-09-01", runs(120, 5), home="Baers")
    assert record(box, "game") == (120, "Reed")
    assert record(box, "season") == record(box, "career") == (140, "Tan")

    merge = f"/api/teams/{team_id(box, 'Baers')}/merge"
    box.post(merge, {"into": (bears := team_id(box, "Bears"))})
    assert (record(box, "season"), record(box, "career")) == ((140, "Tan"), (220, "Reed"))
    assert record(box, "season", "teams", "wins") == (2, "Bears")
    reed = box.get(f"/api/teams/{bears}")["players"][0]
    lines = [(e["season"]["name"], e["line"]["number"]) for e in reed["seasons"]]
    assert lines == [("1988", "5"), ("1987", "22")]
    assert len(sheet(box, f"/api/teams/{bears}/players.csv?season=1988")) == 1

    set_roster(box, Reid=5)
    set_roster(box, Reid=30, Ortiz=5)
    assert careers(box) == [("30", "Reid", 220), ("30", "Tan", 140)]
    ruling = {"player": {"number": "30", "name": "Reid"}, "other": {"number": "22", "name": "Reed"}}
    box.post(f"/api/teams/{bears}/players", ruling | {"same": False})
    assert record(box, "career") == (140, "Tan")
    box.post(f"/api/teams/{bears}/players", ruling | {"same": True})

    box.post(f"/api/games/{misspelt}", {"void": True})
    assert record(box, "game") == (100, "Reid", "Tan")
    box.post(f"/api/games/{misspelt}", {"void": False, "score": {"home": 50}})
    box.post(f"/api/games/{misspelt}/box-score", {"home": [runs(130, 5)]})
    box.post(f"/api/games/{misspelt}/box-score", {"away": [runs(1)]})
    assert record(box, "game") == (130, "Reid")
    assert record(box, "game", "teams", "points") == (50, "Bears")
    box.post(merge, {"into": None})
    assert careers(box, "Baers") == [("5", "Reed", 130)]

    box.stop()
    assert record(box.start(), "career") == (140, "Tan")


def test_a_record_falls_only_among_rivals_and_an_undo_takes_it_back(no_box):
    box = no_box
    for day in range(1, 10):
        typed(box, f"1987-09-0{day}", runs(5, 30, "Tan"))
    set_roster(box, Reed=22, Tan=30)
    game = box.to_first_down()["game_id"]

    def fallen():
        return [
            (e["who"], e["words"], e["before"])
            for e in box.get(f"/api/games/{game}/records")["records"]
        ]

    box.do("result", spot=26, runner=30)
    assert fallen() == []
    typed(box, "1987-09-10", runs(5, 30, "Tan"))
    assert fallen() == [("#30 Tan", "Rushing yards in a game: 6", "5, by #30 Tan")]
    box.do("undo")
    assert fallen() == []
    box.do("result", spot=100, runner=22)
    told = [f"Rushing yards in a {span}: 80" for span in ("game", "season", "career")]
    assert [words for _, words, _ in fallen()] == told
    finish(box)
    assert [words for _, words, _ in fallen()] == told
    assert record(box, "career") == (80, "Reed")
    set_roster(box, Reed=7, Ortiz=22)
    assert careers(box) == [("7", "Reed", 80), ("30", "Tan", 50)]
    refused = box.request(f"/api/games/{game}/box-score", {"home": [runs(1)]})
    assert (refused[0], "entered as a result" in refused[1]["error"]) == (409, True)


def test_a_coach_keeps_his_games_and_titles(no_box):
    box = no_box
    cup = Cup(box, {"format": "round_robin"}, teams=[{"name": "Bears"}, {"name": "Lions"}])
    matchup = cup.detail["matchups"][0]
    game = cup.enter(matchup, 3, 0)["matchups"][0]["game_id"]
    box.post(f"/api/games/{game}/box-score", {"home": [runs(44)]})
    cup.enter(matchup, 7, 0)
    assert box.get(f"{cup.path}/leaders")["rushing"][0]["words"] == "9 runs, 44 yards"
    winner, loser = matchup["home"], matchup["away"]
    team = f"/api/teams/{team_id(box, winner)}"
    assert box.get(team)["seasons"][0]["name"] == cup.detail["name"]
    for coach in ("Ann Bekker", "Ann Becker", "Cy"):
        box.post(team, {"coach": coach})
    enter(box, winner, loser, 0, 3)

    def coaches():
        book = box.get("/api/record-book")
        assert [each["team"] for each in book["champions"]] == [winner]
        return [(e["coach"], e["won"], e["lost"], e["titles"]) for e in book["coaches"]]

    assert coaches() == [("Ann Becker", 1, 0, 1), ("Cy", 0, 1, 0)]
    box.post(team, {"coached_all_games": True})
    assert coaches() == [("Cy", 1, 1, 1)]


def test_sheets_are_previewed_and_count_once_and_a_log_carries_the_lines(no_box, hub):
    box = no_box
    content = (
        b"Date,Team,Opponent,Score,Name,Rush Yds,Times sacked\n1987-09-01,Owls,Bears,7-0,Reed,90,1"
    )
    preview = box.request("/api/games/box-scores?preview=yes", content, AS_A_FILE)[1]
    assert (len(preview["changes"]), box.get("/api/games")["games"]) == (2, [])
    path = f"/api/games/box-scores?version={preview['version']}"
    (game,), again = (box.request(path, content, AS_A_FILE)[1]["games"] for _ in range(2))
    assert again == []

    path = f"/api/games/{game}/box-score/import"
    assert box.request(path, b"Team,No,Runs\naway,4,2", AS_A_FILE)[1]["games"] == [game]
    told = box.get(f"/api/games/{game}")
    assert (told["totals"]["home"]["yards"], told["totals"]["home"]["sack_yards"]) == (90, 0)
    copy = hub.request("/api/games/import", box.get(f"/api/games/{game}/log"), AS_A_FILE)[1]["id"]
    assert hub.get(f"/api/games/{copy}")["players"] == told["players"]
    status, refusal = box.request(
        f"/api/games/{game}/box-score", {"home": [{"number": 1, "counts": {"rushing_yard": 1}}]}
    )
    assert (status, "did you mean 'rushing_yards'" in refusal["error"]) == (400, True)
