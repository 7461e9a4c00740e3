"""Turns a picture the right way up, fits it to the film's frame, and lays a banner over it."""

from typing import NamedTuple

import av
from av.filter import Graph
from av.filter.context import FilterContext
from PIL import Image

WIDE, UPRIGHT = (1280, 720), (720, 1280)
BT709, BT601 = 1, 6  # FFmpeg's numbers for the two ways of storing color

# By how many degrees against the clock a phone says that its picture must be turned.
_TURNS = {90: ["transpose=cclock"], 180: ["hflip", "vflip"], 270: ["transpose=clock"]}


class FrameFormat(NamedTuple):
    size: tuple[int, int]
    colorspace: int

    @classmethod
    def suiting(cls, frame: av.VideoFrame) -> "FrameFormat":
        """To convert the colors of every frame would take as long as to encode it."""
        is_upright = (frame.height > frame.width) != (frame.rotation % 180 == 90)
        return cls(UPRIGHT if is_upright else WIDE, BT709 if frame.colorspace == BT709 else BT601)


class Framer:
    """For one banner, or none. A camera's picture may change its size at any frame."""

    def __init__(self, wanted: FrameFormat, banner: Image.Image | None = None) -> None:
        self._wanted, self._banner = wanted, banner
        self._graph, self._made_for, self._count = Graph(), tuple[object, ...](), 0

    def framed(self, frame: av.VideoFrame) -> av.VideoFrame:
        shape = frame.width, frame.height, frame.format.name, frame.rotation
        if shape != self._made_for:
            self._graph, self._made_for = self._graph_for(frame), shape
        frame.pts = self._count = self._count + 1
        self._graph.vpush(frame, at=0)
        return self._graph.vpull()

    def _graph_for(self, frame: av.VideoFrame) -> Graph:
        graph, (width, height) = Graph(), self._wanted.size
        graph.threads = 1
        colors = f"out_range=tv:out_color_matrix={self._wanted.colorspace}"
        fit = f"{width}:{height}:force_original_aspect_ratio=decrease:force_divisible_by=2"
        last = _chain(
            graph,
            _source(graph, frame),
            *_TURNS.get(frame.rotation % 360, ()),
            *(f"scale={fit}:{colors}", "format=yuv420p", f"pad={width}:{height}:-1:-1"),
        )
        if self._banner is None:
            _chain(graph, last, "buffersink")
            graph.configure()
            return graph
        banner = av.VideoFrame.from_bytes(self._banner.tobytes(), *self._banner.size)
        source, banner.pts = _source(graph, banner), 0
        overlay = _chain(graph, last, "overlay=0:H-h")
        _chain(graph, source, f"scale={colors}", "format=yuva420p").link_to(overlay, 0, 1)
        _chain(graph, overlay, "buffersink")
        graph.configure()
        source.push(banner)
        source.push(None)  # the filter goes on showing the last that it was given
        return graph


def _source(graph: Graph, frame: av.VideoFrame) -> FilterContext:
    return graph.add(
        "buffer",
        video_size=f"{frame.width}x{frame.height}",
        pix_fmt=frame.format.name,
        colorspace=str(frame.colorspace),
        range=str(frame.color_range),
        time_base="1",
    )


def _chain(graph: Graph, last: FilterContext, *filters: str) -> FilterContext:
    """Each is written as on FFmpeg's command line. Returns the last."""
    for each in filters:
        name, _, arguments = each.partition("=")
        last.link_to(last := graph.add(name, arguments or None))
    return last
