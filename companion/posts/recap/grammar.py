"""How names, numbers and periods go into a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.base.names import is_placeholder_name, name_key
from companion.base.wording import counted

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_PLURAL_ENDINGS = ("s", "men", "geese", "mice", "people", "sox")
_SINGULAR_ENDINGS = ("ss", "us", "polis", "'s")
# Places, and a few nicknames, that only look plural.
_SINGULAR_WORDS = frozenset(
    [
        "angeles",
        "arkansas",
        "athens",
        "atlas",
        "brussels",
        "chaos",
        "dallas",
        "illinois",
        "kansas",
        "leeds",
        "louis",
        "massachusetts",
        "memphis",
        "moines",
        "nemesis",
        "orleans",
        "paris",
        "texas",
        "vegas",
        "wales",
    ]
)
# These are singular, and still take an article.
_MASS_NICKNAMES = frozenset(
    [
        "army",
        "attack",
        "avalanche",
        "blast",
        "blaze",
        "blitz",
        "blizzard",
        "brigade",
        "buzz",
        "chaos",
        "crew",
        "crush",
        "empire",
        "express",
        "fire",
        "fleet",
        "force",
        "fury",
        "galaxy",
        "gang",
        "heat",
        "herd",
        "inferno",
        "legion",
        "lightning",
        "machine",
        "magic",
        "pack",
        "pride",
        "rage",
        "rush",
        "squad",
        "stampede",
        "steel",
        "storm",
        "surge",
        "swarm",
        "thunder",
        "tide",
        "wave",
        "wolfpack",
    ]
)


@dataclass(frozen=True)
class TeamName:
    name: str

    @property
    def is_plural(self) -> bool:
        *_, last = name_key(self.name).split() or [""]
        if last in _SINGULAR_WORDS or last.endswith(_SINGULAR_ENDINGS):
            return False
        return last.endswith(_PLURAL_ENDINGS)

    def __str__(self) -> str:
        """As in "the Bears", "Chicago" or "Dave's Bears"."""
        key = name_key(self.name)
        if is_placeholder_name(self.name):
            return "the visitors" if key == "away" else "the home team"
        first, *rest = key.split()
        if rest and first == "the":
            return f"the {self.name.split(maxsplit=1)[-1]}"
        is_bare = rest and (first == "team" or first.endswith(("'s", "s'")))
        is_nickname = self.is_plural or key.split()[-1] in _MASS_NICKNAMES
        return f"the {self.name}" if is_nickname and not is_bare else self.name

    @property
    def in_headline(self) -> str:
        return str(self).removeprefix("the ")

    def does(self, verb: str) -> str:
        """For a headline: "Bears roll past", or "Chicago rolls past"."""
        first, space, rest = verb.partition(" ")
        if not TeamName(self.in_headline).is_plural:
            first = {"rally": "rallies"}.get(first, f"{first}s")
        return f"{self.in_headline} {first}{space}{rest}"


def capitalized(text: str) -> str:
    """Only our own words: a name such as "de la Cruz" or "iTeam" keeps its spelling."""
    is_ours = text.startswith(("the ", "a ", "an ", "home team", "visitors", "in ", "after "))
    return text[0].upper() + text[1:] if is_ours else text


def sentence(text: str) -> str:
    return capitalized(text) + ("" if text.endswith(".") else ".")


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def spelled(count: int, one: str, many: str = "") -> str:
    """Such as "three plays" or "12 plays"."""
    return counted(count, one, many).replace(str(count), in_words(count), 1)


def some(count: int, one: str, many: str = "") -> str:
    """Such as "a touchdown" or "two touchdowns"."""
    return with_article(one) if count == 1 else spelled(count, one, many)


def in_words(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or spelled(count, "time")


def with_article(phrase: str) -> str:
    has_vowel_sound = phrase.startswith((*"aeiou", "8", "11-", "18-"))
    return f"{'an' if has_vowel_sound else 'a'} {phrase}"


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def period_in_words(name: str) -> str:
    """Such as "the first quarter" for "1st quarter"."""
    first, _, second = name.lower().partition(" ")
    if first[0].isdigit():
        return f"the {ordinal(int(first[0]))} {second}"
    return f"the {ordinal(int(second))} {first}" if second else first


def player_in_words(number: object, name: str) -> str:
    return name or f"#{number}"
