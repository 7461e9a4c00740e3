"""Small clips, laid out as browsers record them.

Seen the right way up, each has a white square in its top left corner, on a plain color. A black bar
crosses its foot once a second. While the board runs, the middle is white and a tone sounds.
"""

import math
from array import array
from fractions import Fraction
from io import BytesIO
from itertools import accumulate, cycle, takewhile

import av
from PIL import Image, ImageDraw

SAMPLE_RATE = 48_000
UNEVEN_GAPS_MS = (33, 34, 120, 17, 67, 200, 33)  # a phone in a dim room

# Neither has a duration or an index, since a browser writes as it goes.
_LAYOUTS = {
    "video/webm": ("webm", {"live": "1"}, "libvpx", {"deadline": "realtime"}, "libopus"),
    "video/mp4": ("mp4", {"movflags": "frag_keyframe+empty_moov"}, "libx264", {"bf": "0"}, "aac"),
}


def clip(
    kind="video/webm",
    *,
    seconds=2.0,
    run=(0.5, 1.0),
    color="green",
    size=(160, 90),
    turned=0,
    uneven=False,
    sound=True,
):
    """Its bytes. `size` is as seen; it is stored on its side if `turned` is 90 or -90 degrees."""
    container, layout, video_codec, options, audio_codec = _LAYOUTS[kind]
    with av.open(written := BytesIO(), "w", container, layout) as output:
        video = output.add_stream(video_codec, 30, options, time_base=Fraction(1, 1000))
        codec = video.codec_context
        (codec.width, codec.height), codec.thread_count = size[::-1] if turned % 180 else size, 1
        if turned:
            video.set_display_rotation(turned)
        audio = sound and output.add_stream(audio_codec, SAMPLE_RATE, layout="mono")
        times = accumulate(cycle(UNEVEN_GAPS_MS if uneven else (33, 34, 33)), initial=0)
        packets = []
        for ms in takewhile(lambda ms: ms < seconds * 1000, times):
            picture = _picture(ms / 1000, run, color, size).rotate(-turned, expand=True)
            frame = av.VideoFrame.from_image(picture)
            frame.pts, frame.time_base = ms, Fraction(1, 1000)
            packets += video.encode(frame)
        packets += video.encode()
        if audio:
            packets += audio.encode(_sound(seconds, run)) + audio.encode()
        output.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return written.getvalue()


def _picture(at, run, color, size):
    picture, (width, height) = Image.new("RGB", size, color), size
    pen, side = ImageDraw.Draw(picture), min(size) // 4
    pen.rectangle((0, 0, side, side), "white")
    pen.rectangle((at % 1 * width, height - side, at % 1 * width + side / 4, height), "black")
    if run[0] <= at < run[1]:
        pen.circle((width / 2, height / 2), side / 2, "white")
    return picture


def _sound(seconds, run):
    cycle_of_tone = array("h", (round(12_000 * math.sin(n * math.tau / 96)) for n in range(96)))
    before, during = (round(each * SAMPLE_RATE) for each in (run[0], run[1] - run[0]))
    tone = (cycle_of_tone * (during // 96 + 1))[:during].tobytes()
    frame = av.AudioFrame("s16", "mono", round(seconds * SAMPLE_RATE))
    size = frame.planes[0].buffer_size
    frame.planes[0].update((bytes(2 * before) + tone).ljust(size, b"\0")[:size])
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    return frame
