"""A game for others to read: as a record, as a log that replays, and as CSV."""

from companion.api.game_state import Json
from companion.api.weigh_in import record_view
from companion.files.sheets.writing import write_csv
from companion.game.history.log import log_line
from companion.game.model.field import Side
from companion.game.reports.report import report
from companion.store.archive import StoredGame
from companion.table.keeping import EMPTY, WeighInRecord, limit_of, weigh_ins_of

_COLUMNS = ("Period", "Ball", "Situation", "Play", "Ending", "Yards", "Points", "What happened")


def as_record(game: StoredGame) -> Json:
    steps = game.page.match.steps
    weighed = weigh_ins_of(game.page).own
    return {
        "id": game.page.id,
        "played_on": game.played_on,
        **(game.report or report(steps)),
        "weigh_in": None if weighed == EMPTY else record_view(weighed, limit_of(steps[0].after)),
    }


def as_log(game: StoredGame) -> bytes:
    lines = [log_line(*entry) for entry in game.page.match.log]
    if (weighed := weigh_ins_of(game.page).own) != EMPTY:
        lines.insert(1, log_line(0.0, WeighInRecord(weighed)))
    return "".join(lines).encode()


def as_csv(game: StoredGame) -> bytes:
    record = as_record(game)
    names = {side: record["teams"][side]["name"] for side in Side}
    rows = (
        (
            *(play["period"], names.get(play["possession"]), play["situation"], play["play"]),
            *(play["ending"], play["yards"], play["points"], play["words"]),
            *(play["score"][side] for side in Side),
        )
        for play in record["plays"]
    )
    return write_csv([(*_COLUMNS, *names.values()), *rows])
