"""People say who meets whom, in a sheet or one matchup at a time."""

from companion.league.competitions.stages import TableStage


class Listed(TableStage, frozen=True, tag="listed"):
    is_listed = True

    def schedule_words(self) -> str:
        return "A schedule of your own"
