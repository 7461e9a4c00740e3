"""What comes down a scale's cable."""

from hypothesis import given
from hypothesis import strategies as st

from companion.weighin.scale.decoder import Decoder
from companion.weighin.scale.profiles import PROFILES
from tests.fuzz.damage import damaged, fuzz
from tests.weighin.scale.fakes import frame


@fuzz
@given(st.sampled_from(list(PROFILES)), st.data())
def test_scale_frames(profile, data):
    content = data.draw(damaged(frame(profile, "2.95") * 2))
    for decoded in Decoder(PROFILES[profile]).feed(content):
        grams = decoded.reading and decoded.reading.grams
        assert grams is None or grams.is_finite()
