"""Installed outside the checkout, it serves the same table."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.running import Daemon

pytestmark = pytest.mark.release

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "companion/web/static"


def run(*words, **options):
    subprocess.run(list(map(str, words)), check=True, capture_output=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files of the working tree that git would keep, in a repository of their own."""
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", folder)
    git = ("git", "--git-dir", folder / ".git", "--work-tree", ROOT)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Copy")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_companion_serves_the_table(tmp_path, repository, source):
    package = repository
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("electric_football_companion-*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--no-compile", package)
    with Daemon(tmp_path, command=[tmp_path / "venv/bin/companion"]) as daemon:
        assert daemon.get("/") == (STATIC / "index.html").read_bytes()
        for path in filter(Path.is_file, STATIC.rglob("*")):
            assert daemon.get(f"/static/{path.relative_to(STATIC)}") == path.read_bytes()
        daemon.tap("home_call")
        assert daemon.wait_for(choosing="home")["phase"] == "toss"
