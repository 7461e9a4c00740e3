"""Rule sets and Play Charts."""

import asyncio
from functools import cache
from typing import Annotated, Any

import msgspec
from aiohttp import web
from msgspec import Meta, Struct, field

from companion.api.game_state import Json
from companion.base.errors import BadInput
from companion.base.validation import unknown
from companion.files import chart
from companion.files.rule_sets import LONGEST_DESCRIPTION, save_rule_set
from companion.game.catalog import RULEBOOKS, SHIPPED, RuleSet, changed, settings_of
from companion.web.replies import Problem, download, reply, struct_of, upload_of
from companion.web.table_api import BOX

routes = web.RouteTableDef()


class NewRuleSet(Struct, forbid_unknown_fields=True):
    name: str
    based_on: str
    description: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)] = ""
    set: dict[str, Any] = field(default_factory=dict)
    replace: bool = False


@routes.get("/api/rules")
async def rule_sets(request: web.Request) -> web.Response:
    shelf = await request.app[BOX].read_rule_sets()
    listed = [
        {
            "name": name,
            "game": found.rules.game,
            "description": found.description,
            "shipped": name in SHIPPED,
            "settings": settings_of(found.rules),
        }
        for name, found in shelf.rule_sets.items()
    ]
    return reply({"rule_sets": listed, "broken": [*shelf.broken.values()], "settings": _schemas()})


@routes.post("/api/rules")
async def save(request: web.Request) -> web.Response:
    box, wanted = request.app[BOX], await struct_of(request, NewRuleSet)
    known, name = (await box.read_rule_sets()).rule_sets, wanted.name.strip()
    if wanted.based_on not in known:
        raise BadInput(f"based_on: {unknown('rule set', wanted.based_on, known)}")
    rule_set = RuleSet(changed(known[wanted.based_on].rules, wanted.set), wanted.description)
    try:
        await asyncio.to_thread(save_rule_set, box.folder, name, rule_set, replace=wanted.replace)
    except FileExistsError:
        raise Problem(409, "exists", "There is already a rule set of that name.") from None
    await box.read_rule_sets()
    return reply({"name": name})


@routes.get("/api/chart-template.csv")
async def chart_template(_: web.Request) -> web.Response:
    return download(chart.template(), "play-chart.csv", "text/csv")


@routes.post("/api/chart")
async def read_chart(request: web.Request) -> web.Response:
    """Only reads it. The answer is the `chart` setting, for a new game or a rule set."""
    return reply({"chart": await asyncio.to_thread(chart.read_chart, *await upload_of(request))})


@cache
def _schemas() -> Json:
    """Each game's settings, as JSON Schema."""
    _, schemas = msgspec.json.schema_components(list(RULEBOOKS))
    return {kind.game: schemas[kind.__name__]["properties"] for kind in RULEBOOKS}
