"""Who may change anything: the passcode, and the cookie that a page trades it for."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from companion.base.sides import Side
from companion.system.host import monotonic

from .errors import HttpError

COACH_PATH = "/api/coach"  # the one route that takes a coach's key, in place of the passcode
CAMERA_PATH = "/api/camera/"  # the routes under it also take the camera's key
FREE_GUESSES = 10
GUESS_SECONDS = 0.5  # after the free ones, one address gets one guess in this long
LONGEST_WAIT_SECONDS = 2.0
FORGIVEN_AFTER_SECONDS = 600.0
REMEMBERED_ADDRESSES = 1024
COOKIE_SECONDS = 365 * 24 * 3600

_WRONG = 401, "wrong_passcode", "That is not the passcode."
_KEY_NEEDED = 401, "key_needed", "To run this table, scan its card. The organizer has the latest."
_TOO_MANY = 429, "too_many_guesses", "Too many wrong passcodes. Wait a moment."


@dataclass(slots=True)
class _Caller:
    wrong: int = 0
    last_wrong_at: float = 0.0
    next_turn_at: float = 0.0
    knows_passcode: bool = False


class Access:
    def __init__(self, passcode: str, key: str, path: str = "") -> None:
        """It guards all that is under `path`."""
        self._cookie_key, self.path = key, path
        self.codes: dict[str, Callable[[], str]] = {}  # each opens just the route with that path
        # Cookies do not tell ports apart, so two tables on one machine need two names.
        self._cookie = f"companion-{hmac.digest(key.encode(), b'name', 'sha256').hex()[:8]}"
        self.use(passcode)

    def use(self, passcode: str) -> None:
        """A new passcode signs every page out, and ends the coaches' and the camera's links."""
        self.passcode = passcode
        self._key = hmac.digest(self._cookie_key.encode(), passcode.encode(), "sha256")
        self._callers: dict[str, _Caller] = {}
        self._link_key = self.new_token()

    def signed_in_link(self, address: str) -> str:
        """It is good until the passcode changes."""
        return f"{address}?key={self._link_key}"

    def new_token(self) -> str:
        """Signed rather than stored, so that it outlives a restart and costs no memory."""
        nonce = secrets.token_hex(8)
        return nonce + self._signature(nonce)

    def is_token(self, token: str) -> bool:
        return token.isascii() and hmac.compare_digest(token[16:], self._signature(token[:16]))

    def is_link_key(self, key: str) -> bool:
        return self.is_token(key)

    def sign_in(self, response: web.StreamResponse) -> None:
        response.set_cookie(
            self._cookie,
            self.new_token(),
            max_age=COOKIE_SECONDS,
            path=f"{self.path}/",
            httponly=True,
            samesite="Strict",
        )

    def is_signed_in(self, request: web.BaseRequest) -> bool:
        return self.is_token(request.cookies.get(self._cookie, ""))

    def has_passcode(self, request: web.BaseRequest) -> bool:
        """And not just a code. Only for a request that `require` has let in: it slows no guess."""
        given = _bearer(request)
        return self.is_signed_in(request) if given is None else _is_same(given, self.passcode)

    def coach_key(self, side: Side, game_uid: str) -> str:
        named = f"{side}.{game_uid}"
        return f"{named}.{self._signature(f'key of the coach {named}')}"

    def coach(self, request: web.BaseRequest) -> tuple[Side, str]:
        """The side and the game's uid that the caller's key is for."""
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        uid = key.partition(".")[2].rpartition(".")[0]
        for side in Side if scheme.lower() == "coach" and key.isascii() else ():
            if hmac.compare_digest(key, self.coach_key(side, uid)):
                return side, uid
        raise HttpError(401, "link_needed", "That is no coach's link. Scan your code again.")

    @property
    def camera_key(self) -> str:
        return self._signature("key of the camera")

    async def require(self, request: web.BaseRequest) -> None:
        key = _authorization(request, "camera")
        if request.path == COACH_PATH:
            self.coach(request)
        elif key is not None and request.path.startswith(CAMERA_PATH):
            if not _is_same(key, self.camera_key):
                raise HttpError(
                    401, "link_needed", "That is no camera's link. Scan its code again."
                )
        elif (guess := _bearer(request)) is not None:
            await self._judge(guess, self._caller(request.remote or ""), request.path)
        elif not self.is_signed_in(request):
            raise HttpError(401, "passcode_needed", "Enter the box's passcode first.")

    async def _judge(self, guess: str, caller: _Caller, path: str) -> None:
        if monotonic() - caller.last_wrong_at > FORGIVEN_AFTER_SECONDS:
            caller.wrong = 0
        limited = caller.wrong >= FREE_GUESSES
        if limited and not caller.knows_passcode:
            # Sleep before comparing, or a fast reply would show that the guess was wrong.
            wait = max(0.0, caller.next_turn_at - monotonic())
            if wait > LONGEST_WAIT_SECONDS:
                raise HttpError(*_TOO_MANY)
            caller.next_turn_at = monotonic() + wait + GUESS_SECONDS
            await asyncio.sleep(wait)
        if _is_same(guess, self.passcode):
            caller.knows_passcode = True
            return
        if path in self.codes and _is_same(guess.upper(), self.codes[path]()):
            return  # which earns no faster guesses at the passcode
        caller.wrong, caller.last_wrong_at = caller.wrong + 1, monotonic()
        raise HttpError(*(_TOO_MANY if limited else _WRONG))

    def _caller(self, address: str) -> _Caller:
        """Past the limit, new addresses share one record, so a guesser gains nothing by moving."""
        if address not in self._callers and len(self._callers) >= REMEMBERED_ADDRESSES:
            shared = self._callers.setdefault("others", _Caller())
            shared.knows_passcode = False
            return shared
        return self._callers.setdefault(address, _Caller())

    def _signature(self, nonce: str) -> str:
        return hmac.digest(self._key, nonce.encode(), "sha256").hex()[:24]


class TableAccess(Access):
    """A phone table's, whose key is its passcode. The organizer gets in too."""

    def __init__(self, organizer: Access, path: str, key: str) -> None:
        super().__init__(key, organizer._cookie_key + path, path)
        self._organizer = organizer

    def is_link_key(self, key: str) -> bool:
        return _is_same(key, self.passcode)

    def is_signed_in(self, request: web.BaseRequest) -> bool:
        return super().is_signed_in(request) or self._organizer.is_signed_in(request)

    async def require(self, request: web.BaseRequest) -> None:
        """The key is too long to guess. Anything else is a guess at the organizer's passcode."""
        given = _bearer(request)
        if request.path == self.path + COACH_PATH:
            self.coach(request)
        elif not (self.is_signed_in(request) if given is None else self.is_link_key(given)):
            try:
                await self._organizer.require(request)
            except HttpError as error:
                raise HttpError(*_KEY_NEEDED) if error.status == 401 else error from None


def _bearer(request: web.BaseRequest) -> str | None:
    return _authorization(request, "bearer")


def _authorization(request: web.BaseRequest, wanted_scheme: str) -> str | None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    return given.strip() if scheme.lower() == wanted_scheme else None


def _is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


ACCESS = web.AppKey("access", Access)
