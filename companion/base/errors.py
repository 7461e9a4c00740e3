"""The three ways of saying no. Each carries one line for a person."""


class Refusal(Exception):
    """A well-formed command that is against the rules just now."""

    def __init__(self, reason: str, word: str = "NOT NOW") -> None:
        super().__init__(reason)
        self.word = word  # for the eight-character display


class BadInput(Exception):
    """A file, setting or request that cannot be read. Names the place and the cause."""


class Fault(Exception):
    """Something wrong with the machine: a port, a folder, the pins. Names its cure."""
