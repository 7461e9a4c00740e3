"""The manual's tables, drawn from the code. `python -m tests.manual` writes them into docs/."""

import re
from pathlib import Path

import msgspec

from companion.game.catalog import RULEBOOKS, SHIPPED, as_fields
from companion.game.rule_sets.api import setting_schemas
from companion.game.typed.examples import EXAMPLES
from companion.table.panel.controls import CONTROLS
from companion.table.panel.sounds import Sound

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")))}
BLOCK = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
SOUNDS = {
    Sound.TEN_SECONDS: "10 s left on a set-up clock, the play clock or the pass clock",
    Sound.OFFENSE: "The offense's time is up; also the time to kick, pass, adjust or call a play",
    Sound.DEFENSE: "The defense's time is up",
    Sound.COVERAGE: "Coverage is over",
    Sound.POSSESSION: "Change of possession",
    Sound.SCORE: "A score",
    Sound.TIMEOUT: "A time-out begins",
    Sound.TIMEOUT_OVER: "The time-out is over",
    Sound.WARNING: "The game clock has stopped at its warning",
    Sound.LAST_PLAY: "The next play is the last of the half",
    Sound.PERIOD: "End of a period, or of its time",
    Sound.FINAL: "The final horn",
    Sound.HOLD: "A hold has been taken: let go",
    Sound.REFUSAL: "Refused; the display says why",
    Sound.TROUBLE: "Trouble with the box; the display says what",
    Sound.PASS: "A figure passes",
    Sound.FAIL: "A figure fails",
}


def page(name):
    return PAGES[name].read_text(encoding="utf-8")


def table(head, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def controls():
    rows = ([moment.value, *(meaning.value for meaning in row)] for moment, row in CONTROLS.items())
    return table(["Moment", "Tap Call", "Hold Call", "Push the knob", "Tap Back"], rows)


def sounds():
    def drawn(rhythm):
        return " ".join(
            "▬" * round(on / 0.2) if on >= 0.2 else "·•"[on > 0.05] for on in rhythm[::2]
        )

    return table(["Rhythm", "Meaning"], ([drawn(sound.value), SOUNDS[sound]] for sound in Sound))


def typed_plays():
    """Only a down's examples. The referee's page lists the rest."""
    rows = ([", ".join(f"`{each}`" for each in e.typed), e.meaning] for e in EXAMPLES[0].examples)
    return table(["Type", "Meaning"], rows)


def rule_sets():
    def changes(rules):
        usual = as_fields(type(rules)())
        return ", ".join(f"`{k} = {toml(v)}`" for k, v in as_fields(rules).items() if v != usual[k])

    rows = (
        [f"`{name}`", each.description, changes(each.settings)] for name, each in SHIPPED.items()
    )
    return table(["Name", "What it is", "What it changes"], rows)


def settings(game):
    (kind,) = (kind for kind in RULEBOOKS if kind.game == game)
    schema = setting_schemas()[game]
    rows = (
        [f"`{key}`", toml(value), allowed(key, schema[key]), schema[key]["description"]]
        for key, value in as_fields(kind()).items()
    )
    return table(["Setting", "Default", "Allowed", "Meaning"], rows)


def toml(value):
    if value and isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    return "not set" if value in (None, {}) else msgspec.json.encode(value).decode()


def allowed(key, schema):
    schema = next((each for each in schema.get("anyOf", ()) if "minimum" in each), schema)
    if "minimum" in schema:
        return f"{schema['minimum']:g} to {schema['maximum']:g}"
    if "enum" in schema:
        return " or ".join(map(toml, schema["enum"]))
    others = {"weight_limit_grams": "0.1 to 100", "chart": "a file's name", "fouls": "a table"}
    return "true or false" if schema.get("type") == "boolean" else others[key]


TABLES = {
    "controls": controls,
    "sounds": sounds,
    "typed_plays": typed_plays,
    "rule_sets": rule_sets,
    "electric": lambda: settings("electric"),
    "tabletop": lambda: settings("tabletop"),
}


def redrawn(text):
    return BLOCK.sub(lambda block: f"{block[1]}\n{TABLES[block[2]]()}\n{block[3]}", text)


if __name__ == "__main__":
    for path in PAGES.values():
        path.write_text(redrawn(path.read_text(encoding="utf-8")), encoding="utf-8")
