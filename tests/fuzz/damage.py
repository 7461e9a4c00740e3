"""Ways to spoil a sample. Every parser ends in the right result or a clear refusal."""

import json
import os
from io import BytesIO
from zipfile import ZipFile

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from companion.base.errors import BadInput

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "30"))  # `make fuzz` asks for many more
fuzz = settings(max_examples=EXAMPLES)
# For a property that waits for the disk or a codec. Its fixtures serve all of its examples.
slow_fuzz = settings(
    max_examples=EXAMPLES // 5,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)

PIECES = [
    b'"',
    b",",
    b";",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"-",
    b"9" * 5000,
    b"1e999",
    b"\xe2\x80\xa8",
]
WORDS = [
    *(
        "home",
        "away",
        "HH",
        "TH",
        "box",
        "5-3",
        "field",
        "out",
        "punt",
        "two_point",
        "sack",
        "good",
    ),
    *("touchdown", "delay_of_game", "receive", "long_pass", "9 BRK", "tabletop", "2.9", "1e9999"),
]
scalars = st.one_of(
    st.sampled_from([*WORDS, 0, 1, 4, 50, 99, 100, 0.1, 10**30, True]),
    st.integers(),
    st.floats(),
    st.text(max_size=8),
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=3,
)


@st.composite
def damaged(draw, sample):
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(sample))), draw(st.integers(0, 6))
        piece = draw(st.sampled_from(PIECES) | st.binary(max_size=3))
        sample = sample[:at] + piece + sample[at + cut :]
    return sample


def flipped(sample):
    """Of the same length, with a few bytes changed, as a bad disk leaves it."""

    def with_changes(changes):
        content = bytearray(sample)
        for at, bits in changes:
            content[at] ^= bits
        return bytes(content)

    # Hypothesis's own integers would crowd at the start.
    place = st.randoms(use_true_random=True).map(lambda dice: dice.randrange(len(sample)))
    return st.lists(st.tuples(place, st.integers(1, 255)), min_size=1, max_size=3).map(with_changes)


def cut_short(sample):
    return st.integers(0, len(sample)).map(lambda size: sample[:size])


def members_of(packed):
    with ZipFile(BytesIO(packed)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(members):
    with ZipFile(written := BytesIO(), "w") as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return written.getvalue()


@st.composite
def altered(draw, message):
    """Still JSON, with a few of its values changed."""
    fields = json.loads(msgspec.json.encode(message))
    places = list(places_in(fields))
    for place in draw(st.sets(st.integers(0, len(places) - 1), min_size=1, max_size=2)):
        holder, key = places[place]
        holder[key] = draw(st.none() | values)
    return json.dumps(fields).encode()


def places_in(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def spoiled(message):
    return altered(message) | damaged(msgspec.json.encode(message))


def refused_clearly(read, *arguments):
    """The result, or None after a complaint of one line."""
    try:
        return read(*arguments)
    except BadInput as error:
        assert len(str(error).splitlines()) == 1  # noqa: PT017
        return None
