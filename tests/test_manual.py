"""Holds the manual against the code."""

import re

import pytest

from companion.base.commands import DEEPEST_NESTING, name_of
from companion.cli import build_app
from companion.film import room
from companion.game.history import log
from companion.game.rule_sets import files as rule_sets
from companion.league.competitions.model import MOST_MATCHUPS, MOST_STAGES
from companion.league.competitions.stages import MOST_ENTRANTS
from companion.league.competitions.starting import MOST_COMPETITIONS
from companion.posts import edits
from companion.posts.pictures import scaling, uploads
from companion.store import retries
from companion.table.panel.context import TABLE_COMMANDS
from companion.web import access, reads, secure_port, server, viewers
from tests.manual import BLOCK, PAGES, ROOT, TABLES, page, redrawn

MANUAL = "".join(map(page, PAGES))


def test_the_tables_are_the_codes_own():
    assert {name for _, name, _ in BLOCK.findall(MANUAL)} == set(TABLES)
    assert redrawn(MANUAL) == MANUAL, "run: .venv/bin/python -m tests.manual"


def test_the_readme_leads_to_every_page():
    assert [name for name in PAGES if f"/{name})" not in page("README.md")] == ["README.md"]


@pytest.mark.parametrize(
    "path",
    [*PAGES.values(), ROOT / "CHANGELOG.md", ROOT / "wiring/README.md"],
    ids=lambda path: str(path.relative_to(ROOT)),
)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in {re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings}


def test_every_command_is_in_the_manual():
    for kind in TABLE_COMMANDS:
        assert f"`{name_of(kind)}`" in page("api.md")


def test_every_field_of_the_state_is_in_the_manual(daemon):
    assert [field for field in daemon.state if f"`{field}`" not in page("api.md")] == []


def test_every_subcommand_is_in_the_manual():
    app = build_app()
    shown = [c.name for c in app.registered_commands if c.hidden is not True]
    for name in (*shown, *(group.name for group in app.registered_groups)):
        assert f"`companion {name}" in page("commands.md")


@pytest.mark.parametrize(
    "limit",
    [
        f"{viewers.MOST_VIEWERS} viewers",
        f"{viewers.SEATS_FOR_THE_SIGNED_IN} more",
        f"{server.MOST_CONNECTIONS} connections",
        f"{access.FREE_GUESSES} wrong",
        f"{reads.LONGEST_WAIT_SECONDS} s, or behind {reads.MOST_WAITING:,}",
        f"{log.MOST_LINES:,} lines",
        f"{DEEPEST_NESTING} levels",
        f"{rule_sets.MOST_FILES} files",
        f"{MOST_COMPETITIONS}, each of {MOST_ENTRANTS} teams",
        f"{MOST_STAGES} stages and {MOST_MATCHUPS:,}",
        f"{edits.LONGEST_WORDS:,} characters of your own, and {edits.MOST_PHOTOS} photos",
        f"{uploads.LARGEST_UPLOAD_BYTES >> 20} MiB; {scaling.MOST_JPEG_MEGAPIXELS} megapixels",
        f"A clip | {room.LARGEST_CLIP_BYTES >> 20} MiB",
        f"{room.MOST_BYTES // 10**9} GB; they leave {room.ROOM_FOR_GAMES_BYTES // 10**6} MB",
        f"{secure_port.MOST_CONNECTIONS} connections, and {1 / secure_port.REST_SECONDS:g} new",
        f"{retries.REMEMBERED_KEYS:,} ids",
    ],
)
def test_the_limits_are_the_codes_own(limit):
    assert limit in page("commands.md")


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md"])
def test_every_source_file_that_is_named_exists(name):
    named = set(re.findall(r"`([\w-]+/[\w./-]*(?:\.py|\.js|/))`", page(name)))
    roots = (ROOT, ROOT / "companion", ROOT / "companion/game")
    assert [path for path in named if not any((root / path).exists() for root in roots)] == []
