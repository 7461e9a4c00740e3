"""The coaches' phones: the links that let them in, and what they may say."""

from aiohttp import web

from companion.base.errors import Refusal
from companion.base.sides import Side, per_side
from companion.game.model.state import Phase
from companion.table.routes import TABLE
from companion.web.access import ACCESS, COACH_PATH
from companion.web.errors import HttpError
from companion.web.routing import COMMANDS, Routes, qr_code_url
from companion.web.state import StateReply

from .api import CoachCommand, CoachLink, CoachLinks
from .calls import FromCoach

routes = Routes()


@routes.post("/api/coach-links")
def coach_links(request: web.Request) -> CoachLinks:
    """A link for each coach of the game on the table. It is a POST, as it takes the passcode."""
    table = request.app[TABLE].latest
    if table.context.state.phase is Phase.FINAL:
        raise Refusal("This game is over. Start a new one first.")

    def link_for(side: Side) -> CoachLink:
        key = request.app[ACCESS].coach_key(side, table.game.uid)
        link = f"{request.app[COMMANDS].address}coach#{key}"
        return CoachLink(link, key, qr_code_url(link))

    return CoachLinks(table.game.uid, per_side(link_for))


@routes.post(COACH_PATH)
async def coach_command(request: web.Request, body: CoachCommand) -> StateReply:
    """A coach's own call, for the side and the game of his key."""
    side, uid = request.app[ACCESS].coach(request)
    table = request.app[TABLE].latest
    if uid != table.game.uid or table.context.state.phase is Phase.FINAL:
        raise HttpError(403, "link_ended", "That link has ended with its game. Scan the new code.")
    said, request_id = FromCoach(side, body.do), body.id and f"{side} {body.id}"
    return await request.app[COMMANDS].submit(said, body.version, request_id)
