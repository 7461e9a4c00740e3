"""`make bench`: prints the figures in docs/reference/performance.md.

In brackets after each figure is the least and the most that it was, over the fifths of its run or
over its rounds.
"""

import argparse
import os
import sys
import time
import traceback
from dataclasses import dataclass
from statistics import mean, median

from tests.bench import (
    chores,
    fan_out,
    films,
    footprint,
    hall,
    phone_tables,
    posts,
    readers,
    replay,
    seasons,
    sites,
    small_pi,
    timing,
)
from tests.bench.figures import Row, exactly, of, p99, ratio


@dataclass(frozen=True)
class Size:
    samples: int = 300
    runs: int = 100
    rounds: int = 3
    clock_seconds: float = 90
    idle_seconds: float = 10
    starts: int = 5
    games: int = 3000
    teams: int = 200
    lengths: int = 10
    readers: int = 300
    run_seconds: float = 3
    routes: int | None = None
    punts: int = 8
    tables: int = 64
    pages: int = 10
    plays: int = 4
    season_games: int = seasons.GAMES
    filmed_plays: int = 32


QUICK = Size(
    samples=3,
    runs=3,
    rounds=1,
    clock_seconds=2,
    idle_seconds=0.2,
    starts=1,
    games=3,
    teams=2,
    lengths=1,
    readers=5,
    run_seconds=0.3,
    routes=1,
    punts=1,
    tables=2,
    pages=1,
    plays=1,
    season_games=2,
    filmed_plays=1,
)


def board(size):
    def measured(releases=0, *, plain=False, **load):
        return timing.runs_and_releases(size.runs, releases, plain=plain, **load)

    def beside_plain(what, ours, plain, goal=None):
        return Row(what, of(p99, ours), goal=goal, plain=of(p99, plain))

    def within_a_tenth(when, errors, plain):
        yield beside_plain(f"Error of a timed run, p99, {when}", errors, plain)
        yield Row("The same, against plain", ratio(p99, errors, plain), "x", 0.1)

    (idle_runs, idle_releases), (runs, releases) = (
        zip(*(measured(size.runs, plain=e, loaded=loaded) for e in (False, True)), strict=True)
        for loaded in (False, True)
    )
    yield beside_plain("Error of a timed run, p99, idle", *idle_runs)
    filmed, _ = measured(loaded=False, filmed=True)
    more = of(lambda ours, usual: p99(ours) - p99(usual), filmed, idle_runs[0])
    yield Row("What a camera that is sending adds to that", more, goal=0.0001)
    yield from within_a_tenth("under load", *runs)
    joined, _ = measured(loaded=True, joined=True)
    yield from within_a_tenth("under load and joined to a hub", joined, runs[1])
    crowded = (measured(plain=e, loaded=True, readers=size.readers)[0] for e in (False, True))
    yield from within_a_tenth(f"under load and {size.readers} readers", *crowded)
    yield beside_plain("Release to relay open, p99, idle", *idle_releases)
    yield beside_plain("Release to relay open, p99, under load", *releases, goal=0.001)


def replays(size):
    seconds = of(max, replay.stops_to_replays(size.starts))
    yield Row("The stop to its replay on the referee's page, worst", seconds, " s", 2)


def horn(size):
    for loaded, when in ((False, "idle"), (True, "under load")):
        drift = of(max, timing.horn_drifts(size.rounds, size.clock_seconds, loaded=loaded))
        yield Row(
            f"Drift of a {size.clock_seconds:g} s clock's horn, worst, {when}", drift, goal=0.005
        )


def pages(size):
    delays = timing.presses_to_pages(2 * size.runs)
    yield Row("Press to the last of 100 pages, p99", of(p99, delays), goal=0.05)


def commands(size):
    less, whole, plain = fan_out.commands_to_pages(3 * size.samples)
    for name, statistic in (("median", median), ("p99", p99)):
        what = f"A command to the last of 100 pages, {name}"
        yield Row(what, of(statistic, less), plain=of(statistic, plain))
        yield Row("The same, against plain", ratio(statistic, less, plain), "x", 1.2)
        yield Row("The same, if each page takes the offers", ratio(statistic, whole, plain), "x")


def slow(size):
    delays, cuts = small_pi.whole_game(0.1, size.pages, plays_per_period=size.plays)
    what = f"A control to the display, at a tenth of a core, worst of {len(delays)}"
    yield Row(what, of(max, delays), goal=0.1)
    yield Row(f"Runs cut short in that game, of {len(cuts)}", exactly(sum(cuts)), "", 0)


def _of_the_punts(punts, host, when):
    for what, errors, goal in (
        ("Error of a timed run", [each.timed_run for each in punts], 0.0005),
        ("Drift of a clock's horn", [each.horn for each in punts], 0.005),
    ):
        seconds = [each.seconds for each in errors]
        stalls = [host.longest(each.moments, each.seconds) for each in errors]
        yield Row(f"{what}, worst of {len(errors)}, {when}", of(max, seconds), goal=goal)
        ours = [error - stall for error, stall in zip(seconds, stalls, strict=True)]
        yield Row("The same, less the host's stall at that moment", of(max, ours), goal=goal)
    stalls = [woke - due for due, woke in sorted(host.late_wakes)]
    yield Row("The host's longest stall meanwhile", of(max, stalls or [0]))
    yield Row("The cores' time that was stolen meanwhile", exactly(host.stolen_share), "%")
    cuts = exactly(sum(each.runs_cut_short for each in punts))
    yield Row(f"Runs cut short, of {2 * len(punts)}, timed and held", cuts, "", 0)
    yield Row("A page's press to the relay, worst", of(max, [e.press_seconds for e in punts]))


def crowd(size):
    for share, when in ((1, "on a whole core"), (0.1, "on a tenth of a core")):
        run_seconds = min(size.run_seconds, 1)
        punts, host, answers = readers.under_a_crowd(size.readers, run_seconds, share, size.routes)
        yield from _of_the_punts(punts, host, f"under {size.readers} readers {when}")
        reads = sum(each.total() for each in answers)
        yield Row(f"Reads refused, of {reads:,}", of(readers.share_refused, answers), "%")


def busy(size):
    games = max(size.season_games // 8, 1)
    punts, host, seconds = chores.beside_the_chores(0.1, games, size.run_seconds, size.punts)
    when = "beside a backup, uploads, a post and a site on a tenth of a core"
    yield from _of_the_punts(punts, host, when)
    for name, times in seconds.items():
        yield Row(f"Meanwhile {name}, median of {len(times)}", of(median, times), " s")


def idle(size):
    rounds = (footprint.at_idle(size.idle_seconds) for _ in range(size.rounds))
    memory, cpu, plain_memory, plain_cpu = (of(median, e) for e in zip(*rounds, strict=True))
    yield Row("Memory, both processes", memory, " MB", 85, plain_memory)
    yield Row("CPU at idle, of a core", cpu, "%", 0.02, plain_cpu)


def start(size):
    empty, full = footprint.start_seconds(size.starts, size.games, size.teams)
    yield Row("Start to ready", of(median, empty), " s", 1)
    yield Row(f"Start to ready, {size.games:,} stored games", of(median, full), " s", 1)


def history(size):
    times = footprint.request_seconds(size.runs, size.games, size.teams, size.lengths)
    names = (*footprint.REQUESTS, "The standings after a new result")
    for what, usual, large in zip(names, *times, strict=True):
        yield Row(f"{what}, with a long history", of(median, large))
        yield Row("The same, against the usual", ratio(median, large, usual), "x", 2)


def season(size):
    usual, long = seasons.standings_seconds(min(size.samples, 50))
    yield Row("A 32-team, 272-game season, after a new result", of(median, usual), goal=0.05)
    yield Row("Ten times the games, against that", ratio(median, long, usual), "x", 15)
    few, many = seasons.list_seconds(min(size.samples, 50))
    yield Row("The list of 500 competitions, after a result", of(median, many))
    yield Row("The same, against 50", ratio(median, many, few), "x", 2)
    for name, steps in (("usual", ["head_to_head", "point_difference"]), ("professional", "nfl")):
        rounds = (seasons.closing_seconds(steps) for _ in range(size.rounds))
        usual, long = zip(*rounds, strict=True)
        yield Row(
            f"Closing a stage of 256 level teams, 4,864 games, {name} ladder", of(median, long)
        )
        yield Row("The same, against 512 games", ratio(median, long, usual), "x", 10)
    answers = of(p99, seasons.table_seconds(size.samples))
    yield Row("The table's answer while 5,000 matchups are imported, p99", answers)


def site(size):
    seconds, answers = sites.site_and_table_seconds(size.season_games, size.rounds)
    what = f"The site of a season of {size.season_games} games, each with its plays"
    yield Row(what, of(median, seconds), " s", 10)
    yield Row("The table's answer meanwhile, p99", of(p99, answers))


def post(size):
    with posts.played_round(min(size.games, posts.GAMES_A_ROUND)) as (box, round_, game):
        for what, path, route in (
            ("A game's post", game, "post"),
            ("Its picture", game, "report.png"),
            ("The post of a round of 16 games", round_, "post"),
            ("Its picture", round_, "report.png"),
        ):
            seconds = posts.post_seconds(box, path, route, min(size.samples, 20))
            yield Row(f"{what}, median", of(median, seconds), goal=0.3)
            yield Row("The same, the first time", exactly(seconds[0]), goal=0.3)
        adding, answers = posts.photo_and_table_seconds(box, game, size.samples)
        yield Row("Adding a photo of 12 megapixels, median", of(median, adding))
        yield Row("The table's answer meanwhile, p99", of(p99, answers))
        without, beside = posts.backup_seconds(box, size.games)
        what = f"An automatic backup with {size.games:,} photos, against none"
        yield Row(what, ratio(median, beside, without), "x")


def film(size):
    plays, kinds = size.filmed_plays, ("video/mp4", "video/webm")
    costs, plain = zip(*(films.film_and_plain(plays, kind) for kind in kinds), strict=True)
    seconds = [each.seconds for each in costs]
    what = f"The film of {plays} plays, from MP4 clips and from WebM"
    yield Row(what, of(mean, seconds), " s", plain=of(mean, plain))
    yield Row("The same, against plain ffmpeg", ratio(mean, seconds, plain), "x", 1.5)
    yield Row("Memory of its process", of(max, [e.most_bytes / 1e6 for e in costs]), " MB", 400)
    short, _ = films.film_and_plain(plays // 4 or 1, kinds[-1], with_plain=False)
    growth = exactly(costs[-1].most_bytes / short.most_bytes)
    yield Row("The same, against a quarter of the plays", growth, "x")


def hub(size):
    delays, memory = hall.scores_and_memory(size.tables, size.samples * 2)
    yield Row(f"A score to the hall's page, {size.tables} tables, p99", of(p99, delays), goal=0.25)
    yield Row("Memory of that hub, with its broker", of(max, memory), " MB", 150)


def phones(size):
    few, all_ = (
        phone_tables.at_play(n, size.samples // 20 + 5)
        for n in (size.tables // 8 or 1, size.tables)
    )
    where = f"{size.tables} phone tables"
    yield Row(f"A command answered at {where}, p99", of(p99, all_.commands), goal=0.05)
    yield Row(f"A score to the TV from {where}, p99", of(p99, all_.scores), goal=0.1)
    yield Row("Memory of that hub", of(max, all_.memory_mb), " MB", 200)
    yield Row("Its share of one core", of(mean, all_.cpu_shares), "%")
    yield Row("The hall's feed for each command", exactly(all_.bytes_a_command), " bytes")
    growth = exactly(all_.bytes_a_command / few.bytes_a_command)
    yield Row("The same, against an eighth of the tables", growth, "x", 2)


PARTS = {
    each.__name__: each
    for each in (
        *(board, horn, pages, commands, slow, crowd, busy, idle, start, history),
        *(season, post, site, replays, film, hub, phones),
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only to see that they still run")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--samples", type=int, help="requests, and runs of the board, in a figure")
    options = parser.parse_args()
    size = Size(options.samples, options.samples) if options.samples else Size()
    print("| What | Companion | Plain | Goal, at most | Holds |\n|---|---|---|---|---|")
    failed = []
    for name in options.only:
        began, load = time.monotonic(), os.getloadavg()[0]
        try:
            for row in PARTS[name](QUICK if options.quick else size):
                print(row, flush=True)
        except Exception:  # the other parts are still worth their time
            traceback.print_exc()
            failed.append(name)
        seconds = time.monotonic() - began
        print(f"{name} took {seconds:.0f} s, and began at a load of {load:.1f}", file=sys.stderr)
    if failed:
        sys.exit(f"These did not run to their end: {', '.join(failed)}")


if __name__ == "__main__":
    main()
