"""The versions of the rules, and each rule that a later version replaced.

A game keeps the version that it began under, as its `format`, so its log always replays as it was
played. To change a rule, raise RULES_VERSION and name the old rule here.
"""

from typing import Final, Literal, NamedTuple

RulesVersion = Literal[1, 2, 3]
RULES_VERSION: Final = 3


class OldRule(NamedTuple):
    last_version: int

    def holds_in(self, version: int) -> bool:
        return version <= self.last_version


# Nothing worked out whether a play was a run or a pass, and the record gave a play no number.
PLAYS_HAVE_NO_KIND = OldRule(1)
# Points that a correction took away were booked, as negative, in the period that it was made in.
CORRECTIONS_COUNT_WHEN_MADE = OldRule(1)
# Correcting the period left the game clock as it stood.
CORRECTED_PERIOD_KEEPS_CLOCK = OldRule(1)
# Calling the extra point again was refused, and did not restart its clock.
EXTRA_POINT_CLOCK_RUNS_ONCE = OldRule(1)
# A coach whose set-up clock had run out was still late after he took a time-out.
LATE_DESPITE_TIMEOUT = OldRule(1)
# The play-by-play gave no half-time score, and did not say that the teams change ends.
BREAKS_ARE_NOT_NARRATED = OldRule(1)
# Table Top: an I-COP after another condition intercepted where the ball was, whatever its depth.
LATER_INTERCEPTION_IGNORES_DEPTH = OldRule(1)
# Table Top: a breakaway did not have to make up the yards lost behind the goal line.
END_ZONE_HAS_NO_DEPTH = OldRule(1)
# A roster of fewer figures than a side needs was cleared once they had all passed.
SHORT_ROSTER_CLEARS = OldRule(1)

# A corrected score did not end the game, send it to overtime, or overturn a scoring play.
# A correction carries its own version, so one that is made today does these in an old game too.
CORRECTED_SCORE_IS_ONLY_A_NUMBER = OldRule(2)
# A drive's yards were the sum of its plays', even if a correction had moved the ball.
DRIVE_IGNORES_CORRECTED_SPOT = OldRule(2)
# The defense's claim to the ball before the snap was a turnover, even if the offense then had it.
CLAIM_BEFORE_SNAP_IS_TURNOVER = OldRule(2)
# A carry that ended in a lost fumble gained nothing, a ball that was won back was no turnover, and
# a kickoff that the kickers recovered was always one. A spot that a person adds today still counts.
ONLY_A_PLAYS_END_COUNTS = OldRule(2)
# The play-by-play gave no length for a punt, a field goal or a return.
KICKS_ARE_TOLD_WITHOUT_LENGTHS = OldRule(2)
# A touchdown from scrimmage was not counted as a first down.
TOUCHDOWN_IS_NO_FIRST_DOWN = OldRule(2)
