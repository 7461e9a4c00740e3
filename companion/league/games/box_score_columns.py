"""Tells what the columns of a box score mean, by the titles in the glossary."""

import re
from collections.abc import Sequence

from companion.game.reports.typed_lines import TYPABLE
from companion.sheets.columns import Column, Guess, Vocabulary
from companion.sheets.reading import SheetKind

_WORDS = Vocabulary(
    filler="total times made of the",
    team="team club side",
    player="player name",
    number="number no num nr # jersey uniform",
    passing="pass passes passing",
    rushing="rush rushes rushing run runs carries carry car",
    receiving="rec receiving reception receptions catch catches",
    defense="def defense defence defensive",
    kicking="kicking",
    field_goal="fg fgs field goal goals fgm fga",
    extra_point="xp pat pats extra xpm xpa",
    points="point points pts score pa",
    punt="punt punts punting pr",
    kick="kick kicks kickoff kickoffs ko kr",
    returns="ret return returns kr pr",
    attempts="att atts attempt attempts attempted thrown tried a fga xpa",
    completed="c cmp comp completed completion completions",
    yards="yd yds yard yards",
    touchdowns="td tds touchdown touchdowns",
    longest="long lng lg longest",
    interceptions="int ints interception interceptions",
    sacks="sack sacks sk",
    sacked="sacked",
    tackles="tkl tkls tackle tackles",
    blocked="blk block blocks blocked",
    fumbles="fum fumble fumbles",
    lost="lost",
    recovered="recovered recovery recoveries",
    worked_out="rating rtg rate avg average pct ypc ypa lengths",
    date="date day played on",
    opponent="opponent opponents opp vs versus against pa",
    scored="for pf",
)
_PLAYER = {
    "team": ("Team", {"team"}),
    "number": ("Number", {"number"}, {"player", "number"}),
    "name": ("Name", {"player"}),
}
_GAME = {
    "played_on": ("Date", {"date"}),
    "opponent": ("Opponent", {"opponent"}, {"opponent", "team"}),
    "points": ("Score, or its points", {"points"}, {"scored"}, {"points", "scored"}),
    "points_against": ("The opponent's points", {"points", "opponent"}),
}
_OF_A_GROUP = {"passing", "rushing", "receiving", "defense", "punt", "kick", "returns"}
_FIGURES = re.compile(r"[-+\N{MINUS SIGN}]?[0-9]+([/-][0-9]+)?")


def _titles() -> dict[frozenset[str], str]:
    """The senses of each statistic's title, and of its group's with its short one."""
    found: dict[frozenset[str], str] = {}
    for key, (_, each) in TYPABLE.items():
        found.setdefault(_WORDS.senses(each.title), key)
        found.setdefault(_WORDS.senses(each.title) - {"points"}, key)
    for key, (group, each) in TYPABLE.items():
        for word in filter(None, (each.short, each.name.replace("_", " "))):
            found.setdefault(_WORDS.senses(f"{group.title} {word}"), key)
    return found


_TITLES = _titles()


def _kind(others: dict[str, tuple[object, ...]]) -> SheetKind:
    def meaning_of(title: str, group: str = "") -> str | None:
        """A title such as "Yds" is read as one of that `group`'s, which is given by its title."""
        senses = _WORDS.senses(title)
        if other := next((key for key, (_, *fit) in others.items() if senses in fit), None):
            return other
        group = "Passing" if "completed" in senses else group
        is_bare = senses and not senses & _OF_A_GROUP
        within = _TITLES.get(senses | _WORDS.senses(group)) if is_bare else None
        return within or _TITLES.get(senses)

    def guess(columns: Sequence[Column]) -> Guess:
        found, group = Guess(), ""
        for column in columns:
            meaning = meaning_of(column.title, group)
            if meaning in found.columns:
                meaning = meaning_of(column.title) or meaning
            if meaning:
                found.take(meaning, [column])
                group = TYPABLE[meaning][0].title if meaning in TYPABLE else ""
            elif column.mostly(_FIGURES.fullmatch) and not _is_worked_out(column.title):
                found.doubts[column] = f"say what the column {column.label} means"
        return found

    def header_score(row: Sequence[str]) -> int:
        return len({meaning_of(cell) for cell in row if cell} - {None})

    meanings = {key: str(words) for key, (words, *_) in others.items()}
    return SheetKind(
        meanings | {k: each.title for k, (_, each) in TYPABLE.items()}, header_score, guess
    )


def _is_worked_out(title: str) -> bool:
    return "worked_out" in _WORDS.senses(title)


BOX_SCORE = _kind({**_PLAYER})
NOTEBOOK = _kind({**_GAME, **_PLAYER})  # many games
