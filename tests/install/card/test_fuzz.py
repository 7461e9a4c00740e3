"""A card's files, as an editor or a pulled plug may leave them."""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.install.card import layout
from companion.install.card.known_boxes import KnownBoxes
from companion.install.card.preparing import card_at, state_of
from tests.fuzz.damage import cut_short, damaged, fuzz, refused_clearly, slow_fuzz, spoiled
from tests.install.card.cards import BOOKWORM, HALL, STOCK_LINE, TRIXIE, contents, prepared, written

KERNEL_WORDS = [*BOOKWORM["cmdline.txt"].split(), "quiet", "", 'a="b c"', "name=voilà", "x=Å", "\t"]


@fuzz
@given(
    st.lists(
        st.sampled_from(KERNEL_WORDS)
        | st.text(st.characters(min_codepoint=32, codec="utf-8"), max_size=3)
    ),
    st.sampled_from(["", " ", "\n", "\r\n", "\r", "\n# a second line\n", "\0\0", "\n\0"]),
)
def test_the_hook_goes_on_the_first_line_once_and_comes_off_whole(tmp_path_factory, words, end):
    card, line = layout.Card(tmp_path_factory.getbasetemp()), " ".join([STOCK_LINE, *words])
    card.cmdline.write_bytes(original := (line + end).encode())
    for _ in range(2):
        card.set_kernel_line(layout.with_hook(card.kernel_line()))
    first_line = re.split(r"[\r\n\0]", card.cmdline.read_bytes().decode())[0]
    assert first_line.startswith(line.rstrip(" \t")) and first_line.count("companion/start.sh") == 1
    card.set_kernel_line(layout.without_hook(card.kernel_line()))
    assert card.cmdline.read_bytes() == original


@pytest.fixture
def fresh_card(pi, laptop):
    def start_over(files):
        for folder in (pi.root, laptop):
            shutil.rmtree(folder, ignore_errors=True)
        return written(pi.card.boot, files)

    return start_over


@slow_fuzz
@given(st.sampled_from([TRIXIE, BOOKWORM]), st.data())
def test_the_imagers_files_are_refused_or_left_as_they_are(fresh_card, laptop, files, data):
    boot = fresh_card(files)
    path = boot / data.draw(st.sampled_from(sorted(files)))
    path.write_bytes(data.draw(damaged(path.read_bytes())))
    before = contents(boot)
    if card := refused_clearly(prepared, boot, laptop):
        assert state_of(card_at(boot)).box == card.box
        layout.Card(boot).set_kernel_line(layout.without_hook(layout.Card(boot).kernel_line()))
    assert {name: e for name, e in contents(boot).items() if not (card and "/" in name)} == before


@slow_fuzz
@given(st.data())
def test_a_damaged_job_is_done_or_named_and_preparing_again_mends_it(fresh_card, pi, laptop, data):
    boot = fresh_card(TRIXIE)
    prepared(boot, laptop, kind="plugged", networks=[HALL])
    layout.write(keys := pi.data / layout.LAPTOP_KEYS, b'{"another laptop": "its job"}')
    card = pi.card
    path = data.draw(st.sampled_from([card.job, card.secrets, card.label, keys, *card.wheels()]))
    whole = path.read_bytes()
    edited = spoiled(json.loads(whole)) if path.suffix == ".json" else damaged(whole)
    content = data.draw(edited | cut_short(whole) | st.sampled_from([None, b"[]", b"[" * 5000]))
    path.unlink() if content is None else path.write_bytes(content)
    pi.boot()
    assert pi.state.problem is None or "Prepare it again" in pi.state.problem, pi.state.details
    assert not card.secrets.exists()
    again = prepared(boot, laptop, kind="plugged", new_passcode=True)
    pi.boot()
    assert (pi.state.problem, pi.state.is_waiting, pi.state.is_installed) == (None, False, True)
    assert (pi.data / "passcode").read_text().strip() == again.passcode
    assert KnownBoxes(laptop).get(again.box).key in json.loads(keys.read_bytes())
