"""Which of a team's lines are one player's.

A line has the number and the name that the roster gave on the day: a shirt. Two shirts are one
player's if they have one name, or one number and two spellings of a name, unless they have been in
one game or on one roster. A number with no name is the next player's who wore it. A person's word
outranks all of that.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.base.errors import Reason, Refusal
from companion.base.names import name_key
from companion.game.model.box_score import LONGEST_PLAYER_NAME

MOST_RULINGS = 500  # of a team

_ALIKE = 0.75  # difflib's ratio for Reed and Reid
_GENERATIONS = {"jr", "sr", "ii", "iii"}

_Key = tuple[str, str]
_name_key = lru_cache(maxsize=2048)(name_key)


class Shirt(Struct, frozen=True, forbid_unknown_fields=True):
    number: Annotated[str, Meta(max_length=3)]  # empty where a notebook had only the name
    name: Annotated[str, Meta(max_length=LONGEST_PLAYER_NAME)]

    @property
    def key(self) -> _Key:
        return self.number, _name_key(self.name)


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """A person's word on whether two shirts are one player's."""

    player: Shirt
    other: Shirt
    same: bool

    def __post_init__(self) -> None:
        if len(self.keys) == 1:
            raise ValueError("'player' and 'other' are the same number and name")

    @property
    def keys(self) -> set[_Key]:
        return {self.player.key, self.other.key}


class Squad(NamedTuple):
    """Players who were on the team together: in a game, or on a roster until it was changed."""

    when: str  # as ISO 8601 has it, so that it sorts
    shirts: Sequence[Shirt]


@dataclass(eq=False)
class Player:
    shirts: dict[_Key, Shirt] = field(default_factory=dict)  # the latest first
    squads: set[int] = field(default_factory=set)  # that he was in, by their places

    @property
    def shirt(self) -> Shirt:
        """The latest that has a name, if any has."""
        return max(self.shirts.values(), key=lambda each: bool(each.name))


def players_in(
    games: Sequence[Squad], rosters: Sequence[Squad], rulings: Sequence[Ruling]
) -> list[list[Player]]:
    """The wearer of each shirt in each game. All three are given oldest first, so the last roster
    is today's. If the first is empty, it tells until when the team had no names."""
    squads = [*games, *rosters]
    parted = [each.keys for each in rulings if not each.same]
    known = _known_players(squads, parted)
    found = [[known.get(shirt.key) for shirt in squad.shirts] for squad in squads]
    wearers: dict[str, list[Player]] = {}  # of each number from here on, the soonest last
    # A name that left the roster before any game was played with names was a slip: a wrong file.
    first_named = _first_played_with_names(games, rosters)
    confirmed = {*range(len(games)), len(squads) - 1}
    confirmed |= {n for n, each in enumerate(squads) if first_named and each.when > first_named}
    for place in sorted(range(len(squads)), key=lambda n: (squads[n].when, n), reverse=True):
        for at, shirt in enumerate(squads[place].shirts):
            later = wearers.setdefault(shirt.number, [])
            if not shirt.name:
                free = (e for e in reversed(later) if _may_join(e, shirt.key, {place}, parted))
                player = next(free, None) or known.setdefault(shirt.key, Player())
                player.shirts.setdefault(shirt.key, shirt)
                found[place][at] = player
            elif (wearer := found[place][at]) and later[-1:] != [wearer]:
                later += [] if wearer.squads.isdisjoint(confirmed) else [wearer]
    joined = _joined(known, rulings)
    return [[joined.get(each, each) for each in filter(None, row)] for row in found[: len(games)]]


def with_ruling(rulings: Sequence[Ruling], ruling: Ruling) -> tuple[Ruling, ...]:
    """It takes the place of an earlier one on the same two shirts. Raises Refusal."""
    if len(others := [each for each in rulings if each.keys != ruling.keys]) >= MOST_RULINGS:
        sentence = f"A team's players can be joined or parted at most {MOST_RULINGS} times."
        raise Refusal(sentence, Reason.FULL)
    return *others, ruling


def is_respelling(name: str, other: str) -> bool:
    """Whether they may be one name: Reid and Reed, or S. Reed and Sam Reed, but not Tom Reed."""
    fewer, more = sorted((_words(name), _words(other)), key=len)
    if "".join(fewer) == "".join(more):
        return bool(fewer) or name_key(name) == name_key(other)
    if _GENERATIONS & ({*fewer} ^ {*more}):
        return False
    partners = [next((each for each in more if _are_alike(word, each)), "") for word in fewer]
    is_more_than_initials = any(min(map(len, e)) > 1 for e in zip(fewer, partners, strict=True))
    return all(partners) and is_more_than_initials


def _first_played_with_names(games: Sequence[Squad], rosters: Sequence[Squad]) -> str | None:
    """When that was. A typed box score, or a log from elsewhere, may have had only numbers."""
    since = "" if rosters[0].shirts else rosters[0].when.partition(".")[0]  # as exact as a game's
    named = (e for e in games for shirt in e.shirts if shirt.name or e.when >= since)
    return min((each.when for each in named), default=None)


def _known_players(squads: Sequence[Squad], parted: list[set[_Key]]) -> dict[_Key, Player]:
    """The wearer of each shirt that has a name."""
    shirts: dict[_Key, Shirt] = {}
    places: dict[_Key, set[int]] = {}
    names: set[str] = set()
    for place in reversed(range(len(squads))):
        named = (each for each in squads[place].shirts if each.name)
        # A name that is known finds its player before a respelling can take him.
        for shirt in sorted(named, key=lambda each: each.key[1] not in names):
            names.add(shirt.key[1])
            shirts.setdefault(key := shirt.key, shirt)
            places.setdefault(key, set()).add(place)
    known: dict[_Key, Player] = {}
    by_name: dict[str, list[Player]] = {}
    by_number: dict[str, list[Player]] = {}
    for key, shirt in shirts.items():
        number, name = key
        fits = partial(_may_join, key=key, squads=places[key], parted=parted)
        respelt = (e for e in by_number.get(number, ()) if _has_spelt(e, number, name))
        player = None
        if len(squads) - 1 not in places[key]:  # each shirt of today's is a player's own
            player = _only(filter(fits, by_name.get(name, ()))) or _only(filter(fits, respelt))
        player = known[key] = player or Player()
        player.shirts[key] = shirt
        player.squads |= places[key]
        by_name.setdefault(name, []).append(player)
        by_number.setdefault(number, []).append(player)
    return known


def _has_spelt(player: Player, number: str, name: str) -> bool:
    return any(worn == number and is_respelling(name, spelt) for worn, spelt in player.shirts)


def _may_join(player: Player, key: _Key, squads: set[int], parted: list[set[_Key]]) -> bool:
    is_parted = any(key in pair and (pair - {key}) & player.shirts.keys() for pair in parted)
    return not is_parted and player.squads.isdisjoint(squads)


def _only(players: Iterable[Player]) -> Player | None:
    """Between two who fit, it does not guess."""
    found = set(players)
    return found.pop() if len(found) == 1 else None


def _joined(known: dict[_Key, Player], rulings: Sequence[Ruling]) -> dict[Player, Player]:
    """Whom people have made each player a part of. A later ruling outranks an earlier one."""
    order = {player: place for place, player in enumerate(dict.fromkeys(known.values()))}
    joined: dict[Player, Player] = {}
    parted: list[set[_Key]] = []
    for ruling in reversed(rulings):
        both = {joined.get(known[key], known[key]) for key in ruling.keys if key in known}
        keys = {key for player in both for key in player.shirts}
        if not ruling.same:
            parted.append(ruling.keys)
        elif len(both) == 2 and not any(pair <= keys for pair in parted):
            later, earlier = sorted(both, key=order.__getitem__)
            later.shirts |= earlier.shirts
            joined = {k: later if each is earlier else each for k, each in joined.items()}
            joined[earlier] = later
    return joined


def _words(name: str) -> list[str]:
    """Without accents or punctuation."""
    bare = (each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return re.findall(r"\w+", name_key("".join(bare)).replace("'", ""))


def _are_alike(word: str, other: str) -> bool:
    if word[0] != other[0] or not (word + other).isalpha():
        return word == other
    return 1 in (len(word), len(other)) or SequenceMatcher(None, word, other).ratio() >= _ALIKE
