"""A folder is brought up to date, and nobody else's file is touched."""

import pytest

from companion.posts.site import mirror
from companion.posts.site.pages import SiteFile


class Folder:
    def __init__(self, path):
        self.path, self.written = path, {}

    def take(self, **pages):
        files = [SiteFile(name, text.encode()) for name, text in pages.items()]
        return mirror.mirror(files, self.path, self.written, self.note)

    def note(self, written):
        self.written = written

    @property
    def content(self):
        return {each.name: each.read_text() for each in self.path.iterdir()}


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_it_writes_only_what_has_changed_or_gone_missing(folder, mocker):
    folder.take(same="1", changed="1", lost="1", dropped="1")
    (folder.path / "lost").unlink()
    write = mocker.spy(mirror, "write_whole")
    assert folder.take(same="1", changed="2", lost="1") == []
    assert [call.args[0].name for call in write.call_args_list] == ["changed", "lost"]
    assert folder.content == {"same": "1", "changed": "2", "lost": "1"}


def test_it_neither_replaces_nor_removes_what_it_did_not_write(folder):
    for name in ("his", "alike", "notes"):
        (folder.path / name).write_text("mine")
    (folder.path / "link").symlink_to("notes")
    assert folder.take(his="1", alike="mine", link="1", edited="1", kept="1") == ["his", "link"]
    for name in ("edited", "kept"):
        (folder.path / name).write_text("mine")
    assert folder.take(edited="2") == ["edited"]
    folder.take()
    assert folder.content == dict.fromkeys(
        ("his", "alike", "notes", "link", "edited", "kept"), "mine"
    )


def test_a_write_that_is_cut_off_disowns_no_file(folder, mocker):
    folder.take(one="1", two="1")
    write = mirror.write_whole

    def fail_at_two(path, content):
        if path.name == "two":
            raise OSError
        write(path, content)

    mocker.patch.object(mirror, "write_whole", fail_at_two)
    with pytest.raises(OSError):  # noqa: PT011
        folder.take(new="2", one="2", two="2")
    mocker.stopall()
    assert folder.take(one="3", two="3") == []
    assert folder.content == {"one": "3", "two": "3"}
