"""An import in two steps: what a sheet would do, and then doing just that."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from companion.base.errors import BadInput, Reason, Refusal, errors_prefixed
from companion.base.sheet_changes import Imported, SheetChange
from companion.base.uploads import Upload
from companion.base.validation import quoted

from .columns import LONGEST_TITLE, Column
from .reading import ColumnChoices, Sheet, SheetKind, read_as

T = TypeVar("T")

_EXAMPLES = 3
_COLUMN_MEANS = re.compile(r" *([A-Za-z]{1,2}) *: *(\w+) *")
_PREVIEWS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class SheetColumn(Struct, frozen=True):
    letter: str  # as a spreadsheet shows it
    title: str
    examples: list[str]
    meaning: str | None  # None if it is passed over
    in_doubt: bool  # the sheet is refused until its meaning is given


class SheetPreview(Struct, frozen=True):
    columns: list[SheetColumn]
    meanings: dict[str, str]  # those that a column may have, each with its words
    header: int  # the row of titles; 0 if there is none
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]
    problem: str | None  # why it would be refused
    version: str  # with `?version=`, the import is refused unless these are its changes


@dataclass(frozen=True)
class SheetUpload(Upload):
    """A spreadsheet to import, and what its sender says of it."""

    layout: ColumnChoices = field(default_factory=ColumnChoices)
    preview: bool = False
    version: str | None = None  # of the preview that he accepts
    QUERY: ClassVar = {
        **Upload.QUERY,
        "preview": "With yes, it answers with a SheetPreview, and changes nothing.",
        "columns": "What columns mean, by their letters, as B:name,D:none. The rest are guessed.",
        "header": "The row of titles, or 0 for none. By default it is guessed.",
        "version": "A preview's. It is refused unless it makes the changes that were shown.",
    }

    @classmethod
    def of(cls, content: bytes, name: str, query: Mapping[str, str]) -> Self:
        if (header := query.get("header")) and not re.fullmatch("[0-9]{1,7}", header):
            raise BadInput("header: give the number of the row of titles, or 0 for none")
        meanings = {}
        for each in filter(None, query.get("columns", "").split(",")):
            if not (said := _COLUMN_MEANS.fullmatch(each)):
                raise BadInput(f"columns: {quoted(each)} is not a letter and a meaning, as B:name")
            meanings[said[1].upper()] = said[2]
        layout = ColumnChoices(int(header) if header else None, meanings)
        return cls(content, name, layout, wants_preview(query), query.get("version"))


@dataclass(frozen=True)
class Importer(Generic[T]):
    kind: SheetKind
    work_out: Callable[[Sheet], Imported[T]]  # it changes nothing, and may raise BadInput
    target: str = ""  # what the sheet goes into, if that can change under an open preview

    def previewed(self, upload: SheetUpload) -> SheetPreview:
        """A sheet that would be refused has a preview too, so that its columns can be put right."""
        sheet = self.read(upload)
        changes: tuple[SheetChange, ...] = ()
        warnings, problem = tuple(sheet.warnings), None
        try:
            _, changes, warnings = self._worked_out(upload, sheet)
        except BadInput as error:
            problem = str(error)
        columns = [_shown(column, sheet) for column in sheet.columns]
        meanings, version = dict(self.kind.meanings), self._version_of(changes)
        return SheetPreview(columns, meanings, sheet.header, changes, warnings, problem, version)

    def accepted(self, upload: SheetUpload) -> Imported[T]:
        """Raises BadInput; or Refusal, if it would make other changes than its preview showed."""
        imported = self._worked_out(upload, self.read(upload))
        # With no changes, skip the check: this may be a retry of an import that succeeded.
        if imported.changes and upload.version not in (None, self._version_of(imported.changes)):
            sentence = (
                "Something has changed since the preview, so the sheet would now do otherwise."
            )
            raise Refusal(f"{sentence} Nothing was imported.", Reason.STALE_VERSION)
        return imported

    def read(self, upload: SheetUpload) -> Sheet:
        with errors_prefixed(upload.name):
            return read_as(upload.content, self.kind, upload.layout)

    def _worked_out(self, upload: SheetUpload, sheet: Sheet) -> Imported[T]:
        with errors_prefixed(upload.name):
            sheet.check_doubts()
            value, changes, warnings = self.work_out(sheet)
        return Imported(value, changes, (*sheet.warnings, *warnings))

    def _version_of(self, changes: tuple[SheetChange, ...]) -> str:
        return preview_version((self.target, changes))


def wants_preview(query: Mapping[str, str]) -> bool:
    """Raises BadInput."""
    if (preview := _PREVIEWS.get(query.get("preview", "no").lower())) is None:
        raise BadInput("preview: say yes or no")
    return preview


def preview_version(shown: object) -> str:
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]


def _shown(column: Column, sheet: Sheet) -> SheetColumn:
    meaning = next((key for key, each in sheet.found.items() if each is column), None)
    title, *examples = (text[:LONGEST_TITLE] for text in (column.title, *column.cells[:_EXAMPLES]))
    return SheetColumn(column.letter, title, examples, meaning, column in sheet.doubts)
