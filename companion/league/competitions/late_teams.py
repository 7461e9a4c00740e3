"""A team joins a competition that is under way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from companion.base.errors import BadInput, Reason, Refusal
from companion.base.names import name_key
from companion.base.validation import unknown

from . import schedules
from .draw import Draw, EntrantNames
from .matchups import MatchupStatus
from .model import Competition, Entrant, LateSeed, number_in
from .plan import NamedEntrant
from .stages import GROUP_WORDS, MOST_ENTRANTS, Grouping, Pair, Pairing, TableStage
from .standing_games import AtTables, disturbed, is_fixed

_MOST_RIVALS_TRIED = 32  # each try fills the whole bracket


def with_late_team(
    draw: Draw, names: EntrantNames, named: NamedEntrant, at_tables: AtTables
) -> Competition:
    """It joins the latest stage, as the lowest seed. Its name must have its team."""
    before, stage = draw.competition, draw.last_opened
    if draw.is_closed(stage):
        raise Refusal("The last stage is closed. Reopen it, or add a stage.", Reason.TOO_LATE)
    conference, division = _groups_for(draw, named)
    competition = with_entrant(before, names, named, Entrant("", conference, division, stage))
    team = len(before.entrants)
    if competition.has_bracket_at(stage):
        return _with_a_seed(draw, competition, team, at_tables)
    # A later stage has a schedule of its own only if it was changed, and this one then reopened.
    for number in (stage, *(each for each in before.listed if each > stage)):
        competition = _with_games(draw, competition, number, team, at_tables)
    return competition


def with_entrant(
    competition: Competition, names: EntrantNames, named: NamedEntrant, entrant: Entrant
) -> Competition:
    """With that team as its last entrant. Raises Refusal."""
    team = names.directory.require(named.name)
    if names.find(named.name) is not None:
        raise Refusal(f"{team.name} is in this competition already.", Reason.ALREADY_SO)
    if len(competition.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"A competition has at most {MOST_ENTRANTS} teams.", Reason.FULL)
    return replace(competition, entrants=(*competition.entrants, replace(entrant, team_id=team.id)))


def _groups_for(draw: Draw, named: NamedEntrant) -> tuple[str, str]:
    """Its conference and division. What is not said is that of the smallest group that fits."""
    competition = draw.competition
    groups = [(each.conference, each.division) for each in competition.entrants]
    staying = (t for t in draw.teams_of(draw.last_opened) if t not in competition.withdrawn)
    sizes = Counter(groups[team] for team in staying)
    needed = {each for stage in competition.stages for each in stage.groupings_needed}
    conference, division = (" ".join((e or "").split()) for e in (named.conference, named.division))
    fitting = [*dict.fromkeys(groups)]
    asked: tuple[tuple[Grouping, str], ...] = ("conference", conference), ("division", division)
    for part, (grouping, name) in enumerate(asked):
        if name and (same := [e for e in fitting if name_key(e[part]) == name_key(name)]):
            fitting = same
        elif name and needed & {grouping, "division"}:
            known = dict.fromkeys(each[part] for each in fitting if each[part])
            raise BadInput(f"{grouping}: {unknown(GROUP_WORDS[grouping], name, known)}")
        elif name:
            fitting = [(name, "") if part == 0 else (each[0], name) for each in fitting]
    return min(fitting, key=sizes.__getitem__)


def _with_a_seed(
    draw: Draw, competition: Competition, team: int, at_tables: AtTables
) -> Competition:
    """It meets the worst seed that still has its bye, or else the worst that has yet to play."""
    bracket, stage = draw.bracket, draw.last_opened
    assert bracket
    if draw.stage < stage:
        raise Refusal("An earlier stage has lost a result. Give it one first.")
    (group,) = competition.grouped([team], competition.stages[stage].grouping)
    fixed = (each for each in bracket.matchups if is_fixed(draw, each, at_tables))
    busy = {t for each in fixed if each.pair for t in competition.holders(each.pair)}
    busy.update(competition.withdrawn)
    seeds = [seed for seed, rival in enumerate(bracket.groups.get(group, ())) if rival not in busy]
    byes = bracket.seeds_with_a_bye(group) if seeds else set()
    seeds.sort(key=lambda seed: (seed in byes, seed), reverse=True)
    for seed in seeds[:_MOST_RIVALS_TRIED]:
        late = (*competition.late_seeds, LateSeed(team, group, seed))
        if not disturbed(draw, Draw(changed := replace(competition, late_seeds=late)), at_tables):
            return changed
    raise Refusal(
        "The bracket has no place left that would not change a game that has begun, or has been "
        "given to a table. The team can still stand in for another.",
        Reason.TOO_LATE,
    )


def _with_games(
    draw: Draw, competition: Competition, stage: int, team: int, at_tables: AtTables
) -> Competition:
    """`draw` is from before the team was entered."""
    chosen = competition.stages[stage]
    assert isinstance(chosen, TableStage)
    group = competition.group_of(team, chosen.grouping)
    pairings = [replace(e, teams=competition.holders(e.teams)) for e in draw.pairings(stage)]
    games = Counter(each for pairing in pairings for each in pairing.teams)
    others = [t for t in draw.teams_of(stage) if competition.group_of(t, chosen.grouping) == group]
    others.sort(key=lambda other: (other in competition.withdrawn, games[other], -other))
    matchups = draw.matchups_of(stage)
    under_way = {each.round for each in matchups if is_fixed(draw, each, at_tables)}
    movable = {
        number_in(each.key)
        for each in matchups
        if each.status is MatchupStatus.READY
        and not (each.round in under_way or each.key in competition.dates)
    }
    pairs = _with_hosts(team, chosen.opponents_among(others), pairings)
    new = [Pairing(n, 0, pair) for n, pair in enumerate(pairs, schedules.next_number(draw, stage))]
    rounds = _rounds_for(new, pairings, movable, max(under_way, default=0) + 1)
    names = {each.round: each.round_name for each in pairings}

    def placed(pairing: Pairing) -> Pairing:
        to = rounds.get(pairing.number)
        return pairing if to is None else replace(pairing, round=to, round_name=names.get(to, ""))

    return schedules.with_pairings(competition, stage, map(placed, (*draw.pairings(stage), *new)))


def _with_hosts(team: int, opponents: Sequence[int], pairings: Sequence[Pairing]) -> Iterator[Pair]:
    """The team that has had fewer games at home is the host. Two that meet again change places."""
    more_at_home = Counter(each.teams[0] for each in pairings)
    more_at_home.subtract(each.teams[1] for each in pairings)
    last: dict[int, Pair] = {}
    for other in opponents:
        fairest = (team, other) if more_at_home[team] < more_at_home[other] else (other, team)
        home, away = last[other] = last[other][::-1] if other in last else fairest
        more_at_home[home] += 1
        more_at_home[away] -= 1
        yield home, away


def _rounds_for(
    new: Sequence[Pairing], pairings: Sequence[Pairing], movable: set[int], first_open: int
) -> dict[int, int]:
    """A round for each of one team's new matchups, and for any that makes way, by its number.

    In each round the team meets one that rests. If none does, a movable matchup makes way,
    so that the team's games are spread over the rounds and do not all come after them.
    """
    playing: defaultdict[int, dict[int, Pairing]] = defaultdict(dict)  # by round, and then by team
    for each in pairings:
        playing[each.round] |= dict.fromkeys(each.teams, each)
    rounds, waiting, put_off = {}, [*new], list[Pairing]()
    times_put_off = Counter[int]()
    for number, busy in sorted(playing.items()):
        in_the_way = {e: busy.get(e.teams[0]) or busy.get(e.teams[1]) for e in waiting}
        costs = {
            each: 1 + sum(times_put_off[team] for team in other.teams) if other else 0
            for each, other in in_the_way.items()
            if other is None or other.number in movable
        }
        if not costs:
            continue
        chosen = min(costs, key=costs.__getitem__)
        if other := in_the_way[chosen]:
            put_off.append(other)
            times_put_off.update(other.teams)
            for team in other.teams:
                busy.pop(team, None)
        waiting.remove(chosen)
        rounds[chosen.number] = number
        busy |= dict.fromkeys(chosen.teams, chosen)
    for each in (*waiting, *put_off):
        number = next(n for n in count(first_open) if playing[n].keys().isdisjoint(each.teams))
        rounds[each.number] = number
        playing[number] |= dict.fromkeys(each.teams, each)
    return rounds
