"""The matchups that have dates, as an iCalendar to subscribe to."""

from datetime import date, datetime, timedelta

from . import dates, words
from .draw import Draw, EntrantNames
from .matchups import MatchupStatus

_GAME_LENGTH = timedelta(hours=1)


def as_calendar(draw: Draw, names: EntrantNames, team: int | None, now: datetime) -> bytes:
    """Of one team, or of all. A time has no zone, so it shows as the organizer wrote it."""
    from icalendar import Calendar, Event

    competition, calendar = draw.competition, Calendar()
    title = competition.name if team is None else f"{names[team]}: {competition.name}"
    calendar.add("prodid", "-//Electric Football Companion//Competitions//EN")
    calendar.add("version", "2.0")
    calendar.add("name", title)
    calendar.add("x-wr-calname", title)
    for matchup in draw.matchups:
        if not (when := competition.dates.get(matchup.key)) or team not in (None, *matchup.teams):
            continue
        event = Event()
        event.add("uid", competition.matchup_id(matchup.key))
        event.add("dtstamp", now)
        if dates.day_and_time(when)[1]:
            event.add("dtstart", datetime.fromisoformat(when))
            event.add("duration", _GAME_LENGTH)
        else:
            event.add("dtstart", date.fromisoformat(when))
        played = matchup.result and words.matchup_words(matchup, names)
        event.add("summary", played or words.sides_words(draw, matchup, names))
        event.add("description", f"{competition.name}, {matchup.round_name}")
        if matchup.status is MatchupStatus.CANCELLED:
            event.add("status", "CANCELLED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
