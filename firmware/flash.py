"""Copies pico/ to a Pico that runs MicroPython. `make flash [PORT=...]` runs this."""

import subprocess
import sys
from pathlib import Path

from companion.weighin.scale.ports import list_ports


def only_pico() -> str:
    """Left to itself, mpremote would type at the first serial port, which may be a bought scale."""
    picos = [port.path for port in list_ports() if port.home_built]
    if not picos:
        sys.exit("No Pico with MicroPython is plugged in. See docs/box/scales.md.")
    if len(picos) > 1:
        sys.exit(f"Several Picos are plugged in. Add PORT= and one of: {', '.join(picos)}")
    return picos[0]


def flash(port: str) -> None:
    # main.py goes last, so that a first copy that is cut short starts nothing.
    sources = sorted(Path(__file__).with_name("pico").glob("*.py"), key=lambda f: f.stem == "main")
    mpremote = [sys.executable, "-m", "mpremote", "connect", port]
    copies = [word for source in sources for word in ("cp", source, f":{source.name}", "+")]
    if subprocess.run([*mpremote, *copies, "reset"]).returncode:
        sys.exit("The firmware was not copied. If the companion is running, stop it first.")
    print("Done. A new scale needs `companion scale calibrate` next.")


if __name__ == "__main__":
    flash(sys.argv[1] if sys.argv[1:] else only_pico())
