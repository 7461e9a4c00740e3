"""The colors of the pages."""

from PIL import ImageColor

NIGHT, SURFACE, RAISED = "#0a0f1a", "#131b2b", "#202b41"
INK, MUTED, ACCENT, TURF, TURF_LINE = "#f4f7fc", "#a5b3cc", "#ffc53d", "#17683b", "#5d9577"


def ink_on(color: str) -> str:
    """Black or white, whichever has more contrast."""
    red, green, blue = ((part / 255) ** 2.2 for part in ImageColor.getrgb(color))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
