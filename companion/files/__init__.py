"""The files that people write: settings, rule sets, rosters and Play Charts."""
