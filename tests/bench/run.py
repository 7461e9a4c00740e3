"""`make bench`: prints the table in docs/performance.md."""

import argparse
import math
import sys
from dataclasses import dataclass
from statistics import median

from tests.bench import (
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


@dataclass(frozen=True)
class Size:
    samples: int = 300
    horns: int = 3
    clock_seconds: float = 90
    idle_seconds: float = 30
    starts: int = 9
    games: int = 3000
    teams: int = 200
    lengths: int = 10
    readers: int = 300
    run_seconds: float = 3
    routes: int | None = None
    tables: int = 64
    pages: int = 10
    plays: int = 12
    season_games: int = seasons.GAMES
    filmed_plays: int = 32


QUICK = Size(
    samples=3,
    horns=1,
    clock_seconds=2,
    idle_seconds=0.2,
    starts=1,
    games=3,
    teams=2,
    lengths=1,
    readers=5,
    run_seconds=0.3,
    routes=1,
    tables=2,
    pages=1,
    plays=1,
    season_games=2,
    filmed_plays=1,
)


def p99(seconds):
    return sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"


def board(size):
    def measured(*, plain, **load):
        return tuple(map(p99, timing.runs_and_releases(size.samples, plain=plain, **load)))

    def both(**load):
        return tuple(zip(measured(plain=False, **load), measured(plain=True, **load), strict=True))

    def within_a_tenth(when, error, plain):
        what = f"Error of a timed run, p99, {when}"
        return what, ms(error), ms(plain), "A tenth of plain", error <= plain / 10

    idle_runs, idle_releases = both(loaded=False)
    runs, releases = both(loaded=True)
    yield "Error of a timed run, p99, idle", *map(ms, idle_runs), "", None
    yield within_a_tenth("under load", *runs)
    joined, _ = measured(plain=False, loaded=True, joined=True)
    yield within_a_tenth("under load and joined to a hub", joined, runs[1])
    crowded, _ = both(loaded=True, readers=size.readers)
    yield within_a_tenth(f"under load and {size.readers} readers", *crowded)
    yield "Release to relay open, p99, idle", *map(ms, idle_releases), "", None
    yield "Release to relay open, p99, under load", *map(ms, releases), "1 ms", releases[0] <= 0.001


def camera(size):
    without, filmed = (
        timing.runs_and_releases(size.samples, plain=False, loaded=False, filmed=each)[0]
        for each in (False, True)
    )
    for name, measure in (("median", median), ("p99", p99)):
        what = f"Error of a timed run, {name}, with a camera sending and with none"
        error, usual = measure(filmed), measure(without)
        yield what, f"{ms(error)}, {ms(usual)}", "", "0.1 ms more", error <= usual + 0.0001


def replays(size):
    seconds = max(replay.stops_to_replays(size.starts))
    yield (
        "The stop to its replay on the referee's page, worst",
        ms(seconds),
        "",
        "2 s",
        seconds <= 2,
    )


def horn(size):
    for loaded, when in ((False, "idle"), (True, "under load")):
        drift = max(timing.horn_drifts(size.horns, size.clock_seconds, loaded=loaded))
        what = f"Drift of a {size.clock_seconds:g} s clock's horn, worst, {when}"
        yield what, ms(drift), "", "5 ms", drift <= 0.005


def pages(size):
    delay = p99(timing.presses_to_pages(size.samples))
    yield "Press to the last of 100 pages, p99", ms(delay), "", "50 ms", delay <= 0.05


def commands(size):
    delays = fan_out.commands_to_pages(3 * size.samples)
    less, whole, plain = map(p99, delays)
    figure, goal = f"{ms(less)} ({less / plain:.2f}x)", "1.5 times plain"
    yield "A command to the last of 100 pages, p99", figure, ms(plain), goal, less <= 1.5 * plain
    figure = f"{ms(whole)} ({whole / plain:.2f}x)"
    yield "The same, if each page takes the offers too", figure, "", "", None
    less, _, plain = map(median, delays)
    figure = f"{ms(less)} ({less / plain:.2f}x)"
    yield "A command to the last of 100 pages, median", figure, ms(plain), "", None


def slow(size):
    delays, cuts = small_pi.whole_game(0.1, size.pages, plays_per_period=size.plays)
    what = f"A control to the display, at a tenth of a core, worst of {len(delays)}"
    yield what, ms(max(delays)), "", "100 ms", max(delays) <= 0.1
    yield "Runs cut short in that game", f"{sum(cuts)} of {len(cuts)}", "", "0", not any(cuts)


def crowd(size):
    for share, when in ((1, f"{size.readers} readers"), (0.1, "the same at a tenth of a core")):
        found = readers.under_a_crowd(size.readers, size.run_seconds, share, size.routes)
        for what, seconds, goal in (
            ("Error of a timed run", found.run_errors, 0.0005),
            ("A held run cut short by", found.held_runs_short_by, 0),
            ("Drift of a clock's horn", found.horns_late_by, 0.005),
        ):
            yield (
                f"{what}, worst, {when}",
                ms(max(seconds)),
                "",
                f"{goal * 1000:g} ms",
                max(seconds) <= goal,
            )
        yield (
            f"A page's press to the relay, worst, {when}",
            ms(max(found.presses_late_by)),
            "",
            "",
            None,
        )
        refused = 1 - (found.statuses["200"] + found.statuses["404"]) / found.statuses.total()
        yield f"Reads refused, {when}", f"{refused:.0%} of {found.statuses.total():,}", "", "", None


def idle(size):
    (memory, cpu), (plain_memory, plain_cpu) = (
        footprint.at_idle(size.idle_seconds, plain=plain) for plain in (False, True)
    )
    yield (
        "Memory, both processes",
        f"{memory:.0f} MB",
        f"{plain_memory:.0f} MB",
        "85 MB",
        memory <= 85,
    )
    yield "CPU at idle, of a core", f"{cpu:.1%}", f"{plain_cpu:.1%}", "2%", cpu <= 0.02


def start(size):
    empty, full = footprint.start_seconds(size.starts, size.games, size.teams)
    yield "Start to ready", f"{empty:.2f} s", "", "1 s", empty <= 1
    yield f"Start to ready, {size.games:,} stored games", f"{full:.2f} s", "", "1 s", full <= 1


def history(size):
    times = footprint.request_seconds(size.samples, size.games, size.teams, size.lengths)
    names = (*footprint.REQUESTS, "The standings after a new result")
    for what, usual, large in zip(names, *times, strict=True):
        figure = f"{ms(large)} ({large / usual:.2f}x)"
        yield f"{what}, with a long history", figure, "", "2x", large <= 2 * usual


def season(size):
    usual, long = seasons.standings_seconds(min(size.samples, 50))
    yield "A 32-team, 272-game season, after a new result", ms(usual), "", "50 ms", usual <= 0.05
    figure = f"{ms(long)} ({long / usual:.1f}x)"
    yield "The same, with ten times the games", figure, "", "15x", long <= 15 * usual
    few, many = seasons.list_seconds(min(size.samples, 50))
    what = "The list of 500 competitions after a result, and of 50"
    yield what, f"{ms(many)}, {ms(few)}", "", "2x", many <= 2 * few
    for name, steps in (("usual", ["head_to_head", "point_difference"]), ("professional", "nfl")):
        usual, long = seasons.closing_seconds(steps)
        what = f"Closing a stage of 256 level teams, {name} ladder: 4,864 games against 512"
        yield what, f"{ms(long)} ({long / usual:.1f}x)", "", "10x", long <= 10 * usual
    answer = ms(p99(seasons.table_seconds(size.samples)))
    yield "The table's answer while 5,000 matchups are imported, p99", answer, "", "", None


def site(size):
    seconds, answers = sites.site_and_table_seconds(size.season_games)
    what = f"The site of a season of {size.season_games} games, each with its plays"
    yield what, f"{seconds:.1f} s", "", "10 s", seconds <= 10
    yield "The table's answer meanwhile, p99", ms(p99(answers)), "", "", None


def post(size):
    with posts.played_round(min(size.games, posts.GAMES_A_ROUND)) as (box, round_, game):
        for what, path, route in (
            ("A game's post", game, "post"),
            ("Its picture", game, "report.png"),
            ("The post of a round of 16 games", round_, "post"),
            ("Its picture", round_, "report.png"),
        ):
            seconds = posts.post_seconds(box, path, route, min(size.samples, 20))
            figure = f"{ms(median(seconds))}; the first {ms(seconds[0])}"
            yield f"{what}, median", figure, "", "300 ms", max(median(seconds), seconds[0]) <= 0.3
        adding, answers = posts.photo_and_table_seconds(box, game, size.samples)
        yield "Adding a photo of 12 megapixels, median", ms(median(adding)), "", "", None
        yield "The table's answer meanwhile, p99", ms(p99(answers)), "", "", None
        without, beside = posts.backup_seconds(box, size.games)
        figure = f"{ms(beside)} ({beside / without:.2f}x)"
        yield f"An automatic backup, with {size.games:,} photos", figure, "", "", None


def film(size):
    plays = size.filmed_plays
    for kind in ("video/mp4", "video/webm"):
        cost, plain = films.film_and_plain(plays, kind)
        what = f"The film of {plays} plays, from {kind}, against plain ffmpeg"
        figure = f"{cost.seconds:.1f} s ({cost.seconds / plain:.2f}x)"
        yield what, figure, f"{plain:.1f} s", "1.5 times plain", cost.seconds <= 1.5 * plain
    long, _ = films.film_and_plain(4 * plays, kind, with_plain=False)
    usual_mb, long_mb = cost.most_bytes / 1e6, long.most_bytes / 1e6
    figure, holds = f"{usual_mb:.0f} MB, {long_mb:.0f} MB", max(usual_mb, long_mb) <= 400
    yield f"Memory of its process, and with {4 * plays} plays", figure, "", "400 MB", holds


def hub(size):
    delays, memory = hall.scores_and_memory(size.tables, size.samples * 2)
    what = f"A score to the hall's page, {size.tables} tables, p99"
    yield what, ms(p99(delays)), "", "250 ms", p99(delays) <= 0.25
    yield "Memory of that hub, with its broker", f"{memory:.0f} MB", "", "150 MB", memory <= 150


def phones(size):
    few, all_ = (
        phone_tables.at_play(n, size.samples // 10 + 5)
        for n in (size.tables // 8 or 1, size.tables)
    )
    where = f"{size.tables} phone tables"
    for what, seconds, goal in (
        (f"A command answered at {where}, p99", p99(all_.commands), 0.05),
        (f"A score to the TV from {where}, p99", p99(all_.scores), 0.1),
    ):
        yield what, ms(seconds), "", f"{goal * 1000:g} ms", seconds <= goal
    yield "Memory of that hub", f"{all_.memory_mb:.0f} MB", "", "200 MB", all_.memory_mb <= 200
    yield "Its share of one core", f"{all_.cpu_share:.0%}", "", "", None
    growth = all_.bytes_a_command / few.bytes_a_command
    traffic = f"{growth:.1f} times, at {all_.bytes_a_command:.0f} bytes"
    yield (
        "The hall's feed for each command, against an eighth of the tables",
        traffic,
        "",
        "2 times",
        growth <= 2,
    )


PARTS = {
    each.__name__: each
    for each in (
        *(board, camera, replays, horn, pages, commands, slow, crowd, idle, start, history),
        *(season, post, film, site, hub, phones),
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only to see that they still run")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--samples", type=int)
    options = parser.parse_args()
    size = QUICK if options.quick else Size(options.samples or Size.samples)
    print("| What | Companion | Plain gpiozero | Goal, at most | Holds |\n|---|---|---|---|---|")
    for name in options.only:
        for *cells, met in PARTS[name](size):
            print("|", " | ".join([*cells, {True: "yes", False: "**no**", None: ""}[met]]), "|")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
