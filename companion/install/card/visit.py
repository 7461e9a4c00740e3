"""The laptop finds a box, and talks to it. Each call waits for the network.

It asks only for the box's own name, and for where it was last. A machine that answers is told
nothing secret until it has proved that it holds the key from the card.
"""

import re
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import msgspec

from companion.base.errors import BadInput, Fault
from companion.daemon.backups import thinning, zips
from companion.daemon.settings import ServerSettings
from companion.hub.member.api import HUB_PORT
from companion.posts.pictures.files import FILE_NAME, files_in, is_whole, path_of
from companion.system.atomic_files import write_whole
from companion.system.text_files import MIB

from .api import PhotoFiles, Proofs
from .box_routes import proof
from .known_boxes import KnownBox

FINDING_SECONDS = 2.0
SILENCE_SECONDS = 320.0  # the box sends nothing while the board runs, which may be for 300 s
PHOTO_SECONDS = 20.0
PHOTOS_A_VISIT = 50
NAMESAKES = 4  # mDNS calls a second "pi" "pi-2", and so on
LARGEST_BACKUP_BYTES = thinning.MOST_BYTES // 2
SPARE_BYTES = 100 * MIB
_BACKUP_NAME = r"(?:table|hub)-[\w-]{1,100}\.zip"


class Lost(Exception):
    """The box went away, or answered nonsense. It will be looked for again."""


class WrongPasscode(Exception):
    """The box does not take the passcode that this laptop has."""


class Visit:
    """To a box that has just proved itself at this address."""

    def __init__(self, host: str, port: int, finished_job: str) -> None:
        self._host, self._port, self.finished_job = host, port, finished_job
        self.address = f"{host}:{port}"

    def page_key(self, passcode: str) -> str:
        """As `?key=`, it signs a browser in."""
        with self._asking("POST", "/api/session", passcode, FINDING_SECONDS * 2) as reply:
            if not (cookie := re.search(r"=(\w+);", reply.getheader("Set-Cookie", ""))):
                raise Lost
            return cookie[1]

    def fetch_backup(self, passcode: str, folder: Path) -> None:
        """Unless the newest is there already. Also raises Fault, or OSError for this disk."""
        have = fetched_backups(folder)
        path = f"/api/backups/newest?{urlencode({'unless': have[0].name if have else ''})}"
        with self._asking("GET", path, passcode, SILENCE_SECONDS) as reply:
            if reply.status == HTTPStatus.NO_CONTENT:
                return
            named = re.search(f'"({_BACKUP_NAME})"', reply.getheader("Content-Disposition", ""))
            if not named:
                raise Lost
            folder.mkdir(parents=True, exist_ok=True)
            try:
                _download(reply, draft := folder / ".draft")
                zips.publish(draft, folder / named[1])
            finally:
                draft.unlink(missing_ok=True)
        have = fetched_backups(folder)
        for backup in {*have} - {*thinning.to_keep(have, thinning.MOST_BYTES)}:
            (folder / backup.name).unlink()

    def fetch_photos(self, passcode: str, folder: Path) -> None:
        """Those that this laptop lacks. Also raises Fault, or OSError for this disk."""
        listing = self._asking("GET", "/api/backups/photos", passcode, PHOTO_SECONDS)
        with listing as reply, _over_the_network():
            listed = msgspec.json.decode(reply.read(MIB), type=PhotoFiles).files
        lacking = set(filter(re.compile(FILE_NAME).fullmatch, listed)) - files_in(folder)
        for file in sorted(lacking)[:PHOTOS_A_VISIT]:
            asking = self._asking("GET", f"/api/pictures/{file}", passcode, PHOTO_SECONDS)
            with asking as reply, _over_the_network():
                content = reply.read(2 * MIB)
            if is_whole(file, content):
                folder.mkdir(parents=True, exist_ok=True)
                zips.check_room(folder, SPARE_BYTES)
                write_whole(path_of(folder, file), content)

    @contextmanager
    def _asking(
        self, method: str, path: str, passcode: str, seconds: float
    ) -> Iterator[HTTPResponse]:
        with closing(HTTPConnection(self._host, self._port, timeout=seconds)) as connection:
            with _over_the_network():
                connection.request(method, path, headers={"Authorization": f"Bearer {passcode}"})
                reply = connection.getresponse()
            if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS):
                raise WrongPasscode
            if reply.status >= HTTPStatus.MULTIPLE_CHOICES:
                raise Fault(f"The box could not do that (error {reply.status}).")
            yield reply


def find(box: KnownBox) -> Visit | None:
    names = [box.hostname, *(f"{box.hostname}-{n}" for n in range(2, NAMESAKES + 1))]
    for place in filter(None, [box.address, *(f"{name}.local" for name in names)]):
        if visit := find_at(place, box):
            return visit
    return None


def find_at(place: str, box: KnownBox) -> Visit | None:
    """`place` is a name or an address, with or without a port, or a link."""
    challenge = secrets.token_hex(16)
    usual_port = HUB_PORT if box.is_hub else ServerSettings().port
    with suppress(Lost), _over_the_network():
        link = urlsplit(place if "//" in place else f"//{place}")
        # By its number, which the box always answers to, and which cannot change in mid-visit.
        address = look_up(link.hostname or ""), link.port or usual_port
        with closing(HTTPConnection(*address, timeout=FINDING_SECONDS)) as connection:
            connection.request("GET", f"/api/proof?challenge={challenge}")
            proofs = msgspec.json.decode(connection.getresponse().read(4096), type=Proofs)
        if job := proofs.jobs.get(proof(box.key, challenge, address)):
            return Visit(*address, job)
    return None


def look_up(name: str) -> str:
    return socket.gethostbyname(name)


def fetched_backups(folder: Path) -> list[thinning.Backup]:
    """Newest first, by this laptop's clock, since a box's may be wrong. Raises OSError."""
    ours = (path for path in folder.glob("*.zip") if re.fullmatch(_BACKUP_NAME, path.name))
    found = [
        thinning.Backup(path.name, datetime.fromtimestamp(facts.st_mtime), facts.st_size)
        for path in ours
        for facts in [path.stat()]
    ]
    return sorted(found, key=lambda backup: backup.made_on, reverse=True)


def _download(reply: HTTPResponse, draft: Path) -> None:
    with draft.open("wb") as file:
        while True:
            with _over_the_network():
                chunk = reply.read(MIB)
            if not chunk:
                break
            if file.tell() + len(chunk) > LARGEST_BACKUP_BYTES:
                raise Fault(f"It is larger than {LARGEST_BACKUP_BYTES // 10**6} MB.")
            zips.check_room(draft.parent, SPARE_BYTES)
            file.write(chunk)
    try:
        zips.read_manifest(draft)
    except BadInput:
        raise Fault("It arrived damaged, or is from a newer release than this laptop's.") from None


@contextmanager
def _over_the_network() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException, ValueError):  # msgspec's errors are ValueErrors
        raise Lost from None
