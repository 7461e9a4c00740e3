"""Adds our lines to the Pi's config.txt, and takes them out, leaving every other byte alone."""

import codecs
import re

_HEADING = b"# Added by `companion install`, and removed by `companion uninstall`."
_OUR_LINE = rb"(?:dtparam=strict_gpiod|dtparam=i2c_arm=\w+|gpio=\d+=op,dl)"
_OURS = re.compile(
    re.escape(_HEADING) + rb"(?: *\r?\n" + _OUR_LINE + rb"(?=\s|\Z))*(?: *\r?\n){0,2}"
)
_I2C_OFF = re.compile(rb"^\s*dtparam=(?:.*,)?i2c(?:_arm|1)?=(?:off|false|no|0)\b", re.MULTILINE)


def our_lines(relay_pin: int) -> list[str]:
    return [
        _HEADING.decode(),
        "dtparam=strict_gpiod",
        "dtparam=i2c_arm=on",
        f"gpio={relay_pin}=op,dl",
    ]


def with_our_lines(config: bytes, relay_pin: int) -> bytes:
    """They go first: later, a [filter] could skip them, or a dtoverlay claim their dtparams."""
    mark = codecs.BOM_UTF8 if config.startswith(codecs.BOM_UTF8) else b""
    line_end = "\r\n" if b"\r\n" in config else "\n"
    ours = line_end.join([*our_lines(relay_pin), "", ""]).encode()
    return mark + ours + without_our_lines(config).removeprefix(mark)


def without_our_lines(config: bytes) -> bytes:
    return _OURS.sub(b"", config)


def turns_i2c_off(config: bytes) -> bool:
    """Whether one of the owner's lines, which come later, overrules ours."""
    return bool(_I2C_OFF.search(without_our_lines(config)))
