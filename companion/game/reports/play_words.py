"""One play in football English, with whatever is known of its kind and its players."""

from companion.game.football import crediting, fumbles, words
from companion.game.football.yardage import Length, has_return, yardage_in
from companion.game.model import old_rules
from companion.game.model.commands import KICKS, Foul, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.field import LENGTH
from companion.game.model.players import PlayKind, Role, Rosters, player_label, player_name
from companion.game.model.state import State


class PlayWords:
    def __init__(self, state: State, ended: PlayEnded, rosters: Rosters) -> None:
        """`state` is the one that the play ended in; or any other, with no `spot`."""
        self._state, self._ended = state, ended
        self._lengths = yardage_in(state, ended)
        is_old = old_rules.KICKS_ARE_TOLD_WITHOUT_LENGTHS.holds_in(state.format)
        self._tells_lengths = not is_old or ended.caught_at is not None
        self._offense, self._holder = state.names[ended.offense], state.names[ended.holder]
        self._players = {
            role: player_label(number, player_name(rosters[crediting.side_of(ended, role)], number))
            for role, number in crediting.credited(ended).items()
        }

    def sentences(self) -> list[str]:
        ended = self._ended
        has_kinds = not old_rules.PLAYS_HAVE_NO_KIND.holds_in(self._state.format)
        if ended.ending is Ending.PENALTY:
            sentences = [self._penalty()]
        elif ended.blocked:
            sentences = self._block()
        elif ended.play in KICKS:
            sentences = self._kick()
        elif ended.play is not Play.SCRIMMAGE:
            sentences = self._attempt()
        elif ended.kind or (ended.sacked and (self._players or has_kinds)):
            sentences = self._run_or_pass()
        else:
            sentences = self._down_of_no_known_kind()
        if ended.out_of_bounds:
            sentences.append("Out of bounds.")
        if ended.first_down:
            sentences.append("First down.")
        if ended.on_downs:
            sentences.append("Turnover on downs.")
        return sentences

    def _penalty(self) -> str:
        ended = self._ended
        assert ended.offender
        foul = f": {words.foul_name(ended.foul)}" if ended.foul and ended.foul != Foul.OTHER else ""
        flag = f"Flag on {self._state.names[ended.offender]}{foul}"
        if ended.yards:
            return f"{flag}, {words.yards(ended.yards)}{self._place('to')}."
        return f"{flag}."

    def _attempt(self) -> list[str]:
        ended = self._ended
        verdict = "good" if ended.ending is Ending.GOOD else "no good"
        verdict += self._length(" from", self._lengths.kick)
        verdict += self._naming(", blocked by", Role.BLOCKER)
        sentences = [f"{self._kick_name()} is {verdict}."]
        takes_over_there = ended.lost_ball and not self._state.in_rounds
        return [*sentences, self._whose_ball()] if takes_over_there else sentences

    def _block(self) -> list[str]:
        blocked = f"{self._kick_name()} is blocked{self._naming(' by', Role.BLOCKER)}."
        if self._ended.ending is not Ending.DOWN:
            return [blocked, *self._recovery(), self._in_end_zone()]
        return [blocked, f"Recovered by {self._recoverer()}{self._place('at')}."]

    def _kick(self) -> list[str]:
        ended, is_down = self._ended, self._ended.ending is Ending.DOWN
        kick = self._kick_name() + self._length(",", self._lengths.kick)
        is_run_back = has_return(ended)
        if is_run_back and ended.caught_at is not None:
            where = "in" if ended.caught_at in (0, LENGTH) else "at"
            kick += f", caught {where} {words.the_spot(self._state, ended.caught_at)}"
        how_far = self._length("", self._lengths.run_back, unless_zero=True)
        returner = self._naming(" by", Role.RETURNER)
        returned = f", returned{how_far}{returner}" if how_far or returner else ""
        tackled = self._naming(", tackled by", Role.TACKLER)
        if self._knows_the_fumble():
            return [f"{kick}{returned}{tackled}.", *self._fumble(), self._ending()]
        if not is_down:
            return [f"{kick}{returned}{tackled}.", *self._recovery(), self._in_end_zone()]
        if not ended.lost_ball:
            recovered = f"recovered by {self._recoverer()}{self._place('at')}"
            return [f"{kick}{returned}{tackled}, {recovered}."]
        is_told_as_returned = is_run_back if self._tells_lengths else ended.returned
        if is_told_as_returned or returned or tackled or (ended.returned and ended.spot is None):
            return [f"{kick}{returned or ', returned'}{self._place('to')}{tackled}."]
        return [f"{kick}.", self._whose_ball()]

    def _kick_name(self) -> str:
        kick = "onside kick" if self._ended.onside else words.PLAY_NAMES[self._ended.play]
        return f"{self._offense} {kick}{self._naming(' by', Role.KICKER)}"

    def _run_or_pass(self) -> list[str]:
        ended, opening = self._ended, self._opening()
        if ended.kind is PlayKind.INCOMPLETE:
            return [f"{opening}."]
        tackled = "" if ended.sacked else self._naming(", tackled by", Role.TACKLER)
        if ended.lost_ball or ended.changed_hands or self._knows_the_fumble():
            is_told = self._knows_the_fumble() or not ended.intercepted
            back = [f"{self._offense} win it back."] * fumbles.is_won_back(ended)
            fumble = self._fumble() if is_told else []
            return [f"{opening}{self._for_yards()}{tackled}.", *fumble, *back, self._ending()]
        if ended.ending is not Ending.DOWN:
            return [f"{opening}{self._for_yards()}{tackled}.", self._in_end_zone()]
        place = self._place("at" if tackled or ended.sacked or not ended.yards else "to")
        return [f"{opening}{self._for_yards()}{tackled}{place}.", *self._kept_fumble()]

    def _opening(self) -> str:
        """Who did what. A team's name takes a plural verb."""
        team, passer = self._offense, self._players.get(Role.PASSER)
        match self._ended.kind:
            case PlayKind.RUN:
                runner = self._players.get(Role.RUNNER)
                return f"{runner} runs" if runner else f"{team} run"
            case PlayKind.PASS:
                throw = f"{passer} passes" if passer else f"{team} pass"
                return throw + self._naming(" to", Role.RECEIVER)
            case PlayKind.INCOMPLETE:
                return f"{passer} throws incomplete" if passer else f"{team} throw incomplete"
            case PlayKind.INTERCEPTION:
                thrown = f"{passer or f'{team} pass'} is intercepted"
                return thrown + self._naming(" by", Role.INTERCEPTOR) + self._interception_return()
        return f"{passer or f'{team} quarterback'} is sacked" + self._naming(" by", Role.TACKLER)

    def _interception_return(self) -> str:
        if (spot := self._ended.caught_at) is None or not self._tells_lengths:
            return ""
        how_far = self._length(" and returned", self._lengths.run_back, unless_zero=True)
        return f" at {words.the_spot(self._state, spot)}{how_far}"

    def _gained(self) -> int | None:
        """None if it is not known, or only assumed."""
        gain = self._lengths.gain
        if gain and not gain.is_assumed:
            return gain.yards
        return None if fumbles.ended_the_carry(self._ended) else self._ended.yards

    def _for_yards(self) -> str:
        if (yards := self._gained()) is None:
            return ""
        if yards == 0:
            return " for no gain"
        return f" for {'a loss of ' if yards < 0 else ''}{words.yards(yards)}"

    def _down_of_no_known_kind(self) -> list[str]:
        ended, sentences = self._ended, []
        tackled = self._naming(", tackled by", Role.TACKLER)
        if self._knows_the_fumble():
            carry = f"{self._offense} {'gain' if (self._gained() or 0) >= 0 else 'lose'}"
            sentences += [f"{carry} {words.yards(n)}{tackled}."] if (n := self._gained()) else []
            return [*sentences, *self._fumble(), self._ending()]
        if ended.lost_ball or ended.changed_hands:
            how = words.turnover_name(ended) + (" thrown" if ended.intercepted else "")
            back = "" if ended.lost_ball else ", and won back"
            sentences.append(f"{how} by {self._offense}{tackled}{back}.")
            if ended.ending is Ending.DOWN:
                sentences.append(self._whose_ball())
        elif ended.ending is Ending.DOWN:
            sentences += [f"{self._offense} {self._gain()}{tackled}.", *self._kept_fumble()]
        if ended.ending is not Ending.DOWN:
            sentences.append(self._in_end_zone())
        return sentences

    def _gain(self) -> str:
        ended = self._ended
        if ended.sacked:
            return f"quarterback sacked{self._place('at')}"
        if ended.yards is None:
            return "keep the ball"
        if ended.yards == 0:
            return "held for no gain"
        verb = "gain" if ended.yards > 0 else "lose"
        return f"{verb} {words.yards(ended.yards)}{self._place('to')}"

    def _knows_the_fumble(self) -> bool:
        """Whether there is more to say of it than that it happened."""
        ended = self._ended
        said = (ended.lost_at, ended.players.fumbler, ended.players.recoverer)
        return fumbles.has_fumble(ended) and any(each is not None for each in said)

    def _fumble(self) -> list[str]:
        ended = self._ended
        by = self._naming(" by", Role.FUMBLER) if ended.players.fumbler is not None else ""
        if not (by or fumbles.carrier_role(ended)):
            by = f" by {self._offense}"
        at = "" if ended.lost_at is None else f" at {words.the_spot(self._state, ended.lost_at)}"
        return [f"Fumble{by}{at}!", *self._recovery()]

    def _recovery(self) -> list[str]:
        named = self._naming("Recovered by", Role.RECOVERER)
        return [f"{named}."] if named else []

    def _recoverer(self) -> str:
        player = self._players.get(Role.RECOVERER)
        return f"{player} for {self._holder}" if player else self._holder

    def _ending(self) -> str:
        return self._whose_ball() if self._ended.ending is Ending.DOWN else self._in_end_zone()

    def _length(self, lead_in: str, length: Length | None, *, unless_zero: bool = False) -> str:
        """One that is only assumed is not told."""
        if not length or length.is_assumed or not self._tells_lengths:
            return ""
        if unless_zero and length.yards == 0:
            return ""
        return f"{lead_in} {'for a loss of ' * (length.yards < 0)}{words.yards(length.yards)}"

    def _kept_fumble(self) -> list[str]:
        ended = self._ended
        return ["Fumbled, and recovered."] if ended.fumbled and not ended.remarks else []

    def _in_end_zone(self) -> str:
        ended, holder = self._ended, self._holder
        if ended.ending is Ending.TOUCHDOWN:
            is_untold = ended.yards and not (ended.kind or self._knows_the_fumble())
            distance = f", from {words.yards(ended.yards or 0)} out" if is_untold else ""
            return f"Touchdown, {holder}{distance}!"
        if ended.ending is Ending.SAFETY:
            return f"Safety: {holder} down in their own end zone."
        return f"Touchback: {self._whose_ball()}"

    def _whose_ball(self) -> str:
        return f"{self._holder} ball{self._place('at')}."

    def _naming(self, lead_in: str, role: Role) -> str:
        return f"{lead_in} {self._players[role]}" if role in self._players else ""

    def _place(self, preposition: str) -> str:
        spot = self._ended.spot
        return "" if spot is None else f" {preposition} {words.the_spot(self._state, spot)}"
