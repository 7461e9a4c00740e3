"""A coach's own words, his MVP and his photos' places."""

import pytest

from companion.base.errors import Refusal
from companion.game.model.commands import Credit, Result, Undo
from companion.posts.edits import LONGEST_WORDS, MvpChoice, Photo, PostEdits
from companion.posts.forms import as_bbcode, as_html, as_text
from tests.game.harness import AWAY, Game
from tests.posts.games import between, post_of


@pytest.mark.parametrize(
    ("were", "stored", "sent", "kept"),
    [
        ("", "Theirs.", "Mine.", "Theirs.|Mine."),
        ("One.", "One.|Theirs.", "One, mended.", "One, mended.|Theirs."),
        ("One.", "One, theirs.", "One, mine.", "One, theirs.|One, mine."),
        ("One.|Two.", "One.", "One.|Two.|Mine.", "One.|Mine."),
        ("One.", "One.|Theirs.", "", "Theirs."),
        ("", "The reply was lo", "The reply was lost.", "The reply was lost."),
        ("", "Sent twice.", "Sent twice.", "Sent twice."),
    ],
)
def test_words_from_two_phones_are_both_kept(were, stored, sent, kept):
    were, stored, sent, kept = (each.replace("|", "\n\n") for each in (were, stored, sent, kept))
    assert PostEdits(stored).with_words(sent, were).words == kept


def test_words_past_the_limit_are_refused_and_not_cut():
    with pytest.raises(Refusal, match="8,000 characters"):
        PostEdits().with_words("x" * (LONGEST_WORDS + 1), None)


def test_names_and_words_stay_text_in_each_form():
    name, words = "<i>[url=x]{{1}}", "[/b]<script>\n& [img]x[/img]"
    game = between(name, "Lions").to_first_down().do(Result(spot=100, runner=32))
    post = post_of(game, PostEdits(words, MvpChoice(name=name), (Photo("a", 2, f'"{name}'),)))
    html = as_html(post, lambda file: file)
    assert "<i>[" not in html and "<script" not in html and "&lt;script&gt;<br>&amp; [img]" in html
    assert 'alt="(Photo 1: &#34;&lt;i&gt;' in html
    bare = as_bbcode(post)
    for tag in ("[b]", "[/b]", "[i]", "[/i]"):
        assert as_bbcode(post).count(tag) == as_bbcode(post).count(tag.replace("/", ""))
        bare = bare.replace(tag, "")
    assert "[" not in bare and "]" not in bare
    assert name in as_text(post) and words in as_text(post)


def test_a_photo_stays_with_its_play_through_an_undo():
    def place():
        text = as_text(post_of(game, PostEdits(photos=(Photo("a", 2, "Look"),))))
        return text.partition("\n\n(Photo 1: Look)")[0].splitlines()[-1]

    game = Game().to_first_down().do(Result(spot=100, runner=32))
    assert place().startswith("Bears: 80-yard run")
    game.do(Undo())
    assert place() == "The Bears and the Lions were tied 0-0 in the first quarter."
    game.do(Result(spot=31, runner=32))
    assert "#32 Tan runs for 11 yards" in place()


def test_the_mvp_is_of_the_side_ahead_and_a_choice_outlasts_the_players_line():
    game = Game().to_first_down().do(Result(spot=90, runner=32))
    game.place(AWAY, 5, to_go=5).do(Result(spot=0, runner=44))
    mvp = post_of(game).mvp
    assert mvp.citation() == "#44 Berg (Lions) had a 5-yard touchdown run."
    other = mvp.candidates[1]
    edits = PostEdits(mvp=MvpChoice(other.key, other.name))
    assert post_of(game, edits).mvp.citation() == "#32 Tan (Bears) had a 70-yard run."
    assert post_of(game.do(Credit(play=2, runner=44)), edits).mvp.citation() == "#32 Tan"
    assert "MVP" not in as_text(post_of(game, PostEdits(mvp=MvpChoice())))
