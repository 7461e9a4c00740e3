"""Which lines are one player's."""

import pytest

from companion.league.teams.identity import Ruling, Shirt, Squad, is_respelling, players_in
from companion.weighin.former_wearers import MOST_FORMER_WEARERS, with_those_gone
from companion.weighin.roster import Figure


def shirts(words):
    return [Shirt(*each.strip().partition(" ")[::2]) for each in words.split(",") if each]


def careers(*story, rulings=()):
    """Each part is a game's shirts, or after "=" a new roster. Gives whose each game's are."""
    games, known, roster = [], (), []
    for day, part in enumerate(story):
        if part.startswith("="):
            new = [Figure(int(each.number), name=each.name) for each in shirts(part[1:])]
            known, roster = with_those_gone(known, roster, new, day), new
        else:
            games.append(Squad(str(day), shirts(part)))
    rosters = [Squad(str(each.until), [Shirt(*e) for e in each.wearers]) for each in known]
    rosters.append(Squad("9", [Shirt(str(e.number), e.name) for e in roster if e.name]))
    said = [Ruling(*shirts(pair), same) for pair, same in rulings]
    found = players_in(games, rosters, said)
    return [", ".join(f"{e.shirt.number} {e.shirt.name}".strip() for e in each) for each in found]


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (("12 Reed", "7 Reed, 12 Ortiz"), ["7 Reed", "7 Reed, 12 Ortiz"]),
        (("12 Reed, 7 Tan", "=7 Reed, 12 Tan"), ["7 Reed, 12 Tan"]),
        (("12 Reed", "=12 Ortiz"), ["12 Reed"]),
        (("12 Smiht", "12 SMITH"), ["12 SMITH", "12 SMITH"]),
        (("=12 Smiht", "12 Smiht", "=12 Smith", "=7 Smith"), ["7 Smith"]),
        (("12 Smith", "80 Smith", "=12 Smith, 80 Smith"), ["12 Smith", "80 Smith"]),
        (("=1 Lee, 2 Lee", "1 Lee", "2 Lee", "=7 Lee, 2 Lee"), ["7 Lee", "2 Lee"]),
        (("=1 Lee, 2 Lee", "1 Lee", "=2 Lee"), ["1 Lee"]),
        (("1 Lee", "=7 Lee, 2 Lee"), ["1 Lee"]),
        (("=12 Reid, 7 Reed", "12 Reid", "=12 Reed"), ["12 Reid"]),
        # Games from before there was a roster, or under a misspelt team's name.
        (("12", "=12 Reed"), ["12 Reed"]),
        (("12", "=12 Reed", "=7 Reed, 12 Ortiz", "12 Ortiz"), ["7 Reed", "12 Ortiz"]),
        (("12", "=12 Reed", "1 Ito", "=12 Ortiz", "12"), ["12 Reed", "1 Ito", "12 Ortiz"]),
        (("12", "=12 Wrong", "=12 Reed"), ["12 Reed"]),
        (("=12 Reed", "12 Reed", "=7 Reed", "12"), ["7 Reed", "12"]),
        (("00", "0"), ["00", "0"]),
        # Typed box scores and logs with only numbers.
        (("=12 Reed", "12", "=12 Ortiz", "12"), ["12 Reed", "12 Ortiz"]),
    ],
)
def test_a_career_follows_the_player_and_not_the_number(story, expected):
    assert careers(*story) == expected


def test_a_person_s_latest_word_outranks_the_rules():
    story = "12 Reid", "5 Junior", "12 Reed"
    part, join = ("12 Reed, 12 Reid", False), ("12 Reed, 5 Junior", True)
    assert careers(*story, rulings=[part]) == list(story)
    assert careers(*story, rulings=[part, join]) == ["12 Reid", "12 Reed", "12 Reed"]
    assert careers(*story, rulings=[join, ("12 Reid, 5 Junior", False)])[1] == "5 Junior"
    assert careers("12", "=12 Reed", rulings=[("12 Reed, 12", False)]) == ["12"]
    assert careers("12", "7", rulings=[("7, 12", True)]) == ["7", "7"]


@pytest.mark.parametrize(
    ("name", "same", "others"),
    [
        ("Sam Reed", "S. Reed|Reed|Sam Reid|Reed, Sam|samreed", "Tom Reed|Sam Reed Jr|S. R.|"),
        ("José O'Neil", "Jose ONeil|Jose O\N{RIGHT SINGLE QUOTATION MARK}Neill", "José Ortiz"),
        ("Player 1", "player1", "Player 2|Player 11"),
        ("🦁", "🦁", "🐻|Leo"),
    ],
)
def test_a_respelling_is_told_from_another_name(name, same, others):
    assert all(is_respelling(name, each) for each in same.split("|"))
    assert not any(is_respelling(name, each) for each in others.split("|"))


def test_a_team_remembers_only_so_many_former_wearers():
    known = ()
    for turn in range(20):
        known = with_those_gone(known, [Figure(n, name=f"{turn}") for n in range(50)], [], turn)
    assert sum(len(each.wearers) for each in known) == MOST_FORMER_WEARERS
