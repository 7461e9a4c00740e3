"""A hub's tables. The file holds their logins and keys, so backups leave it out."""

import re
import secrets
from itertools import count
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.names import name_key
from companion.system.json_files import OWNER_ONLY, read_json, write_json

from .api import TableKind

FILE_NAME = "tables.json"
LARGEST_FILE_BYTES = 256 * 1024 * 1024
MOST_TABLES = 256
CURE = "move it away, have each box join again, and print new cards"
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 6  # they spell no word, and look like no digit


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_key() -> str:
    return secrets.token_hex(12)


class JoinedTable(Struct, frozen=True):
    name: str
    password_hash: str = ""  # a box's, at the broker
    is_out: bool = False
    kind: TableKind = TableKind.BOX
    key: str = ""  # a phone table's


class Registry(Struct, frozen=True):
    """A change makes a new one, so any thread may read it."""

    broker_port: int = 0
    tables: dict[str, JoinedTable] = field(default_factory=dict)
    code: str = field(default_factory=new_code)  # by which a box joins

    def of_kind(self, kind: TableKind) -> dict[str, JoinedTable]:
        return {key: each for key, each in self.tables.items() if each.kind is kind}

    def table(self, table_id: str) -> JoinedTable:
        """Raises Refusal."""
        if table_id not in self.tables:
            raise Refusal("That table has been removed.", Reason.NO_SUCH_ENTRY)
        return self.tables[table_id]

    def by_name(self) -> list[str]:
        """The tables' ids, with Table 2 before Table 10."""

        def order(table_id: str) -> str:
            return re.sub(r"\d+", lambda n: n[0].zfill(40), name_key(self.tables[table_id].name))

        return sorted(self.tables, key=order)

    def joined_by(self, table_id: str, name: str | None, password_hash: str) -> "Registry":
        """A box. Raises Refusal."""
        known = self.tables.get(table_id)
        if known and known.kind is not TableKind.BOX:
            raise Refusal(f"That is the id of {known.name}, which is no box.")
        is_out = bool(known and known.is_out)
        return self.having(table_id, JoinedTable(self._name(table_id, name), password_hash, is_out))

    def with_own(self, table_id: str, name: str | None, kind: TableKind) -> "Registry":
        """A new phone or paper table. Raises Refusal."""
        key = new_key() if kind is TableKind.PHONE else ""
        return self.having(table_id, JoinedTable(self._name(table_id, name), kind=kind, key=key))

    def having(self, table_id: str, table: JoinedTable | None) -> "Registry":
        tables = {**self.tables, table_id: table}
        return replace(self, tables={key: each for key, each in tables.items() if each})

    def _name(self, table_id: str, asked: str | None) -> str:
        """Raises Refusal if it is taken, or there is no room."""
        known = self.tables.get(table_id)
        taken = {name_key(each.name) for key, each in self.tables.items() if key != table_id}
        numbered = (f"Table {number}" for number in count(1))
        usual = known.name if known else next(n for n in numbered if name_key(n) not in taken)
        if name_key(name := " ".join((asked or "").split()) or usual) in taken:
            sentence = (
                f"The hub has a table called {name}. Choose another name, or remove that one."
            )
            raise Refusal(sentence, Reason.ALREADY_SO)
        if len(taken) >= MOST_TABLES:
            raise Refusal(f"A hub takes at most {MOST_TABLES} tables.", Reason.FULL)
        return name


def load_registry(folder: Path) -> Registry:
    """Raises BadInput or Fault."""
    return read_json(folder / FILE_NAME, Registry, CURE, LARGEST_FILE_BYTES) or Registry()


def save_registry(folder: Path, registry: Registry) -> None:
    """Raises Fault."""
    write_json(folder / FILE_NAME, registry, OWNER_ONLY)
