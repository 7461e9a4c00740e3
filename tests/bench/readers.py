"""The board under a crowd of readers, on a few GET routes at a time until all have been read."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import punts, stalls
from tests.bench.footprint import fill
from tests.bench.throttle import throttled
from tests.bench.timing import Bench, crowd
from tests.league.competitions.cup import ROUND_ROBIN, Cup

ROSTER = b"No.,Pos,Player\n" + b"".join(b"%d,LB,Player %d\n" % (n, n) for n in range(2, 55))
PAGES = ("/", "/scoreboard", "/static/common/base.css", "/nowhere")
ROUTES_AT_ONCE = 6


def get_routes(bench):
    """All that a spectator may read, by the API's description, so that none is left out."""
    paths = bench.get("/api/openapi.json")["paths"]
    cup = Cup(bench, ROUND_ROBIN, teams=[f"Club {n}" for n in range(16)])
    read = (
        path.replace("/api/competitions/{id}", cup.path)
        for path in paths
        if "get" in paths[path] and "security" not in paths[path]["get"]
    )
    return [re.sub(r"{\w+}", "1", path.replace("{stage}", "0")) for path in read] + list(PAGES)


def under_a_crowd(readers, run_seconds, share, most_routes=None):
    """A punt for each few routes, the host's stalls, and each crowd's answers by their status."""
    played, answers = [], []
    with TemporaryDirectory() as folder:
        fill(Path(folder, "data"), games=100, teams=8, lengths=0)
        with Bench(folder, own_process=True) as bench:
            punts.begin(bench, run_seconds)
            for side in ("home", "away"):
                bench.request(f"/api/rosters/{side}", ROSTER, {"Content-Type": "text/csv"})
                for _ in range(53):
                    bench.do("type_weight", side=side, grams="2.9")
            routes = get_routes(bench)[:most_routes]
            with throttled(bench.process.pid, share), stalls.watching() as host:
                for first in range(0, len(routes), ROUTES_AT_ONCE):
                    paths = routes[first : first + ROUTES_AT_ONCE]
                    with crowd(bench, paths, readers) as statuses:
                        # The second crowd both comes and goes while the board runs.
                        more = crowd(bench, paths, readers // 2)
                        played.append(punts.punt(bench, run_seconds, more))
                    answers.append(statuses)
    return played, host, answers


def share_refused(answers):
    statuses = sum(answers, Counter())
    return (statuses["503"] + statuses["dropped"]) / statuses.total()
