"""A game in sports prose.

It is in the past tense, and gives a team no pronoun. So one sentence suits the Bears, Chicago and
the Thunder alike, and only a headline has to know whether a name is plural.
"""
