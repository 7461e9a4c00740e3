"""Decides whose weigh-in each command is about, and keeps the game's copy up to date.

A hub has a desk with no game. A side with no name is no team, so its weights wait in a slot for
whoever takes that side.
"""

from typing import NamedTuple, Protocol

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide, Side, per_side
from companion.game.history.sequence import GameRecord

from . import commands, words
from .game_copy import GameWeighIn, limit_of, weigh_in_of
from .open_weigh_ins import NamedWeighIn, OpenWeighIns, StampAfter
from .pan.reading import Reading
from .station import StationSnapshot, WeighInStation
from .team_weigh_in import NO_WEIGH_IN, Entry, TeamWeighIn, WeighIn
from .valid_readings import Owner, used_up_by, valid_weights
from .weight_limit import Limit, Verdict
from .weights import NO_WEIGHTS, TeamWeights, Weights


class OwnerLookup(Protocol):
    """Each answers for the team's next game. With no competition, that has the `usual` limit."""

    def owner_named(self, name: str, usual: Limit) -> Owner:
        """Raises Refusal."""

    def owner_with_id(self, team_id: str | None, usual: Limit) -> Owner | None: ...


class DeskSnapshot(NamedTuple):
    station: StationSnapshot
    in_view: PerSide[NamedWeighIn]  # the game's two; after its final, perhaps their next
    is_for_next_game: bool
    playing: dict[str, NamedWeighIn]  # the game's two by team id, until it is over
    usual_limit: Limit  # for a team that is in no competition
    game_id: int | None
    game_copy: GameWeighIn


class DeskEvent(NamedTuple):
    """Something for the people at the desk to hear."""

    command: commands.WeighInCommand | None = None  # None if it came from the scale
    verdict: Verdict | None = None
    withdrawal: tuple[str, str] | None = None  # of a pass: a word and a sentence


class _Adoption(NamedTuple):
    """A slot's weights have gone to a team. They go back if the new game is undone."""

    earlier_game: str
    before: dict[str, TeamWeights]
    after: dict[str, TeamWeights]


class Desk:
    def __init__(
        self, name: str, weights: Weights, teams: OwnerLookup, stamp_after: StampAfter
    ) -> None:
        """`name` keeps its slots apart from another table's."""
        self.weigh_ins = OpenWeighIns(weights, stamp_after)
        self.station = WeighInStation(self.weigh_ins, self._find)
        self._slots, self._teams = per_side(lambda side: f"{name} {side}"), teams
        self._game: GameRecord | None = None
        self._copy = GameWeighIn()
        self._sides = self._nexts = per_side(self._slot)  # for this game, and for the one after
        self._next_is_begun = False
        self._adoptions: list[_Adoption] = []
        self._first_serial = 0  # of the weigh-in that is going on

    def snapshot(self) -> DeskSnapshot:
        own = WeighIn(self._own(Side.HOME), self._own(Side.AWAY))
        is_for_next_game = self._is_for_next_game()
        in_view = per_side(
            lambda side: (
                self.weigh_ins.named(self._nexts[side])
                if is_for_next_game
                else self.weigh_ins.named(self._sides[side])._replace(team=own[side])
            )
        )
        station = self.station.snapshot(self._usual_limit())
        game_id = self._game.id if self._game else None
        sides = Side if self._has_weigh_in() and not self._is_final() else ()
        playing = {each: in_view[side] for side in sides for each in self._sides[side].team_ids}
        copy = replace(self._copy, own=own)
        return DeskSnapshot(
            station, in_view, is_for_next_game, playing, self._usual_limit(), game_id, copy
        )

    def follow(self, game: GameRecord | None = None) -> None:
        """The game on the table has changed; or with none given, a team or the weights have."""
        earlier, weighing = self._game, self.station.weighing
        was_weighed = [entry.id for entry in self.weigh_ins[weighing].entries] if weighing else []
        if game:
            self._set_game(game)
        if game := self._game:
            self._sides = self._owners_in(game)
            self._nexts = per_side(self._next_owner)
            self._hand_over_slots(game, earlier.uid if earlier else game.uid)
            self._follow_rosters(game)
            self._share_weights(game)
        if weighing:
            is_same_game = game is None or (earlier is not None and earlier.uid == game.uid)
            self._continue_weighing(weighing, was_weighed, is_same_game=is_same_game)

    def team_ids(self) -> set[str]:
        """Of every team that it has in view."""
        sides = (pair[side] for pair in (self._sides, self._nexts) for side in Side)
        owners = filter(None, (*sides, self.station.weighing))
        return {
            *(each for owner in owners for each in owner.team_ids),
            self._slots.home,
            self._slots.away,
        }

    def use_up(self, game: GameRecord) -> None:
        """It has run a play, and has ended or left the table. So its teams are weighed anew."""
        weights, owners, changed = self.weigh_ins.weights, self._owners_in(game), {}
        uses_weights = game.state.terms.weigh_in and not weigh_in_of(game).keeps_weights
        for owner in (owners.home, owners.away) if uses_weights else ():
            for team_id, used in used_up_by(game.uid, weights, owner).items():
                changed[team_id] = NO_WEIGHTS if self._is_slot(team_id) else used
        self.weigh_ins.weights = weights.having(changed)

    def do(self, command: commands.WeighInCommand) -> DeskEvent:
        """A Refusal changes nothing."""
        owner, station, game = self.owner_for(command), self.station, self._game
        is_for_a_side = owner.game_uid or getattr(command, "side", None)
        if is_for_a_side and not (self._has_weigh_in() or isinstance(command, commands.RosterEdit)):
            raise Refusal("This game has no weigh-in.")
        if isinstance(command, commands.DropReading):
            self._check_drop()
        if station.weighing is None:
            self._first_serial = self.weigh_ins.weights.last_stamp + 1
        entry = station.do(command, owner, game.state.plays_ended if game else 0)
        self._next_is_begun |= self._is_final() and bool(owner.side and not owner.game_uid)
        return DeskEvent(command, station.verdict(entry) if entry else None)

    def hear(self, reading: Reading | None, at: float) -> DeskEvent | None:
        """None is a garbled frame."""
        if reading is None:
            self.station.pan.garbled(at)
        return self._news_of(self.station.hear(reading, at) if reading else None)

    def tick(self, now: float) -> DeskEvent | None:
        """Due at the pan's `wake_at`."""
        return self._news_of(self.station.tick(now))

    def _news_of(self, entry: Entry | None) -> DeskEvent | None:
        if entry is None:
            return None
        station = self.station
        if (withdrawal := words.withdrawal(station.snapshot(self._usual_limit()))) is None:
            return DeskEvent(verdict=station.verdict(entry))
        # While its own team is being weighed, the display shows a fail as it does any other.
        is_shown = station.weighing == station.require(entry.id)[0]
        is_shown = is_shown and not entry.weighings[-1].withdrawn
        return DeskEvent(verdict=Verdict.FAIL, withdrawal=None if is_shown else withdrawal)

    # Following the game

    def _set_game(self, game: GameRecord) -> None:
        earlier, self._game = self._game, game
        if not (earlier and earlier.uid == game.uid and earlier.result and game.result):
            self._next_is_begun = False
        if earlier is None or earlier.weigh_in != game.weigh_in:
            self._copy = weigh_in_of(game)
        self.weigh_ins.used = self._copy.own if game.has_used_weights else None

    def _owners_in(self, game: GameRecord) -> PerSide[Owner]:
        """A team that plays itself is weighed for the home side only."""
        state, copy = game.state, self._copy if game is self._game else weigh_in_of(game)
        limit = limit_of(state)
        home, away = (self._teams.owner_with_id(game.teams[side], limit) for side in Side)
        teams = PerSide(home, None if home == away else away)

        def owner(side: Side) -> Owner:
            own = team.team_ids if (team := teams[side]) else ()
            ids = (*copy.weighed_elsewhere[side], *own) or (self._slots[side],)
            name, competition = state.names[side], copy.competition_id
            return Owner(ids, name, limit, competition, side, game.uid, state.is_unfinished)

        return per_side(owner)

    def _next_owner(self, side: Side) -> Owner:
        """Weights that are waiting for whoever takes the side stay in view."""
        team = self._teams.owner_with_id(self._sides[side].team_ids[-1], self._usual_limit())
        if team is None or self.weigh_ins.weights[self._slots[side]].figures:
            return self._slot(side)
        return team._replace(side=side if self._has_weigh_in() else None)

    def _slot(self, side: Side) -> Owner:
        return Owner((self._slots[side],), f"Next {side} team", self._usual_limit(), side=side)

    def _hand_over_slots(self, game: GameRecord, earlier_uid: str) -> None:
        weigh_ins = self.weigh_ins
        if game.uid != earlier_uid:
            for back_to, before, after in self._adoptions:
                is_untouched = all(weigh_ins.weights[key] == team for key, team in after.items())
                if back_to == game.uid and is_untouched:
                    weigh_ins.weights = weigh_ins.weights.having(before)
            self._adoptions = []
        if game.has_used_weights or not self._has_weigh_in():
            return
        for side in Side:
            weights, (team_id, *others) = weigh_ins.weights, self._sides[side].team_ids
            slot = self._slots[side]
            if team_id != slot and weights[slot] != NO_WEIGHTS:
                taken = weights[team_id].having(weights[slot].figures)
                if not weights.roster_holder((team_id, *others)).roster:
                    taken = replace(weights[slot], figures=taken.figures, forgotten=taken.forgotten)
                after = {slot: NO_WEIGHTS, team_id: taken}
                before = {key: weights[key] for key in after}
                self._adoptions.append(_Adoption(earlier_uid, before, after))
                weigh_ins.weights = weights.having(after)

    def _share_weights(self, game: GameRecord) -> None:
        """Copies weights taken here to the hub's id for the team, so that the hub gets them."""
        for side in Side if self._has_weigh_in() and not game.has_used_weights else ():
            if elsewhere := self._copy.weighed_elsewhere[side]:
                weights, owner = self.weigh_ins.weights, self._sides[side]
                theirs = {each.key for team_id in elsewhere for each in weights[team_id].figures}
                own = tuple(
                    each for each in valid_weights(weights, owner) if each.key not in theirs
                )
                self.weigh_ins.weights = weights.merged_with(
                    {elsewhere[0]: TeamWeights(figures=own)}
                )

    def _follow_rosters(self, game: GameRecord) -> None:
        """A game that is taken up again has its teams' rosters of today."""
        for side in Side:
            used, owner = self.weigh_ins.used, self._sides[side]
            roster = self.weigh_ins.weights.roster_holder(owner.team_ids).roster
            if used and roster and not game.result:
                self.weigh_ins.used = used.having(side, used[side].with_roster(roster))

    def _continue_weighing(self, was: Owner, entry_ids: list[int], *, is_same_game: bool) -> None:
        """Only while the same figures are on the same side, and the game is at rest."""
        game, now = self._game, None
        if was.side is None:
            team = self._teams.owner_with_id(was.team_ids[0], self._usual_limit())
            now = team and self._at_the_table(team)
        elif is_same_game and game:
            now = (self._sides if was.game_uid or not game.result else self._nexts)[was.side]
        elif game and game.state.before_the_game and self._has_weigh_in():
            now = self._sides[was.side]
        is_at_play = game is not None and game.state.is_unfinished and not game.history.paused
        if now is None or is_at_play or now.side != was.side:
            self.station.turn_to(None)
        elif (
            now.team_ids == was.team_ids or [e.id for e in self.weigh_ins[now].entries] == entry_ids
        ):
            is_same_sheet = is_same_game and now.team_ids == was.team_ids
            (self.station.continue_with if is_same_sheet else self.station.turn_to)(now)
        else:
            self.station.turn_to(None)

    # Whose weigh-in is meant

    def owner_for(self, command: commands.WeighInCommand) -> Owner:
        weighing, side = self.station.weighing, getattr(command, "side", None)
        if side and self._game is None:
            raise Refusal("The hub has no game, and so no sides. Name the team.")
        if isinstance(command, commands.Challenge):
            return self._sides[command.side]
        if isinstance(command, commands.EndWeighIn | commands.DropReading):
            return weighing or self._sides.home
        if not isinstance(command, commands.ForATeam):
            return self.station.require(command.entry)[0]
        if side is None:
            team = self._teams.owner_named(command.team or "", self._usual_limit())
            if (side := (team := self._at_the_table(team)).side) is None:
                return team
        if not self._is_final():
            return self._sides[side]
        # After a final, a command is about the finished game only while that is being weighed
        # again, or if it names one of its entries.
        entry = getattr(command, "entry", None)
        found = self.station.require(entry)[0] if entry else weighing
        is_about_it = found and found.game_uid and not isinstance(command, commands.RosterEdit)
        return (self._sides if is_about_it else self._nexts)[side]

    def _at_the_table(self, team: Owner) -> Owner:
        """The same team as a side of the game, if it is one."""
        owners = self._nexts if self._is_final() else self._sides
        found = (owners[side] for side in Side if team.team_ids[0] in owners[side].team_ids)
        return next(found, team) if self._has_weigh_in() else team

    def _find(self, entry_id: int) -> tuple[Owner, Entry] | None:
        """Searches the weigh-ins in view first, since an imported game may reuse entry ids."""
        pairs = [self._sides, self._nexts] if self._has_weigh_in() else []
        pairs = pairs[::-1] if self._is_for_next_game() else pairs[: 1 + self._is_final()]
        for owner in (self.station.weighing, *(pair[side] for pair in pairs for side in Side)):
            if owner and (entry := self.weigh_ins[owner].find(entry_id)):
                return owner, entry
        team_id = self.weigh_ins.weights.team_with_entry(entry_id)
        owner = self._teams.owner_with_id(team_id, self._usual_limit())
        entry = self.weigh_ins[owner].find(entry_id) if owner else None
        return (owner, entry) if owner and entry else None

    def _own(self, side: Side) -> TeamWeighIn:
        """A game with no weigh-in has only the rosters."""
        if self._game is None:
            return NO_WEIGH_IN
        team = self.weigh_ins[self._sides[side]]
        if self._has_weigh_in():
            return team
        if self._is_final():
            return self._copy.own[side]
        return TeamWeighIn(roster=team.roster, earlier_roster=team.earlier_roster)

    def _is_for_next_game(self) -> bool:
        """After a final, the finished game's weigh-in stays in view until another is begun."""
        weighing, weights = self.station.weighing, self.weigh_ins.weights
        if not self._is_final() or (weighing and weighing.game_uid):
            return False
        held = (each for side in Side for each in valid_weights(weights, self._nexts[side]))
        return self._next_is_begun or (self._has_weigh_in() and any(e.is_unused for e in held))

    def _check_drop(self) -> None:
        """Back also leaves menus, so in mid-game it must not eat the pre-game weights."""
        owner = self.station.weighing
        if owner and self._game and self._game.state.is_unfinished:
            serials = (entry.latest.serial for entry in self.weigh_ins[owner].counted)
            if max(serials, default=0) < self._first_serial:
                raise Refusal(
                    "Nothing has been weighed since the game was stopped.", Reason.NOTHING_TO_DROP
                )

    def _usual_limit(self) -> Limit:
        return limit_of(self._game.state) if self._game else Limit()

    def _has_weigh_in(self) -> bool:
        return bool(self._game and self._game.state.terms.weigh_in)

    def _is_final(self) -> bool:
        return bool(self._game and self._game.state.winner)

    def _is_slot(self, team_id: str) -> bool:
        return team_id in (self._slots.home, self._slots.away)
