"""The home-built scale: joins the HX711 and the USB port to the logic. Runs at power-up.

Ctrl-C still reaches MicroPython's prompt, so that mpremote can update these files.
"""

import select
import sys
from time import sleep, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import calibration
import machine
from hx711 import HX711
from sics import Scale

DOUT_PIN = 14
SCK_PIN = 15


def run() -> None:
    # The raw streams, since the text ones rewrite line ends.
    incoming, outgoing = sys.stdin.buffer, sys.stdout.buffer
    chip = HX711(DOUT_PIN, SCK_PIN)
    scale = Scale(calibration.load(), lambda line: outgoing.write(line.encode()))
    port = select.poll()
    port.register(sys.stdin, select.POLLIN)
    then = ticks_ms()
    while True:
        if port.poll(5):
            for byte in incoming.read(1):
                scale.receive(byte)
        now = ticks_ms()
        scale.advance(ticks_diff(now, then), chip.read())
        then = now


try:
    run()
except Exception as error:  # left at the prompt, the scale would be dead until it was unplugged
    sys.print_exception(error)  # type: ignore[attr-defined]
    sleep(2)
    machine.reset()
