"""Measures how well the board is heard: `make hearing ARGS=FOLDER`.

The folder's sound files whose names begin with "motor" are boards, each of five seconds or more.
The others are cut into noises of five seconds. Whichever kind it lacks is made up.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import av

NODE = Path(sys.prefix) / "typescript" / "bin" / "node"
RATE = 16000
SOUND_FILES = (".flac", ".m4a", ".mp3", ".ogg", ".opus", ".wav")


def raw_samples(path):
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(path) as sound:
        frames = [
            each for frame in (*sound.decode(audio=0), None) for each in resampler.resample(frame)
        ]
    return b"".join(bytes(frame.planes[0])[: 4 * frame.samples] for frame in frames)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--runs", default=3, type=int, help="of each motor in each noise")
    given = parser.parse_args()
    files = sorted(given.folder.iterdir()) if given.folder else []
    sounds = [path for path in files if path.suffix.lower() in SOUND_FILES]
    if given.folder and not sounds:
        parser.error(f"{given.folder} has no file that ends in {', '.join(SOUND_FILES)}.")
    with TemporaryDirectory() as folder:
        raw = [Path(folder, path.name) for path in sounds]
        for path, copy in zip(sounds, raw, strict=True):
            copy.write_bytes(raw_samples(path))
        script = Path(__file__).with_suffix(".mjs")
        subprocess.run([NODE, script, str(given.runs), *raw], check=True)


if __name__ == "__main__":
    main()
