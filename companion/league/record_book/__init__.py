"""The best game, season and career in each statistic; the champions; the coaches."""
