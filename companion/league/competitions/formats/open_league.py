"""There is no schedule: anyone plays anyone, as often as they like, and it counts."""

from companion.league.competitions.stages import TableStage


class OpenLeague(TableStage, frozen=True, tag="open"):
    is_listed = True
    takes_any_pairing = True

    def usual_name(self, number: int) -> str:
        return "Open league"

    def schedule_words(self) -> str:
        return "Anyone plays anyone"
