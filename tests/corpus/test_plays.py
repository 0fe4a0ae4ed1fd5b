"""Of a play in plain text, what is spoken is counted."""

import pytest

from bayesattrib import read_corpus

FRONT = """THE FERRY

Contents
ACT I
ACT II

PERSONS OF THE PLAY

ROSE, a widow.
MR. HALE, a ferryman.

ACT I

A landing stage at dusk.

"""
SPEECHES = ["Is the boat in?", "Not yet (I fear) nor soon."]


def text_of(text, **settings):
    corpus = read_corpus(None, {"a": text}, settings)
    return " ".join(corpus.texts["a"].split()), corpus.notices


@pytest.mark.parametrize(
    "exchange",
    [
        "ROSE.\n{}\n\n[She sits.]\n\nMR. HALE.\n{} [_Exit._\n\n",
        "ROSE [turning]. {}\nMR. HALE: {}\nExeunt.\n",
        "  _Rose._ {}\n\nEnter the ferryman,\nwet through.\n\n  _Mr. Hale._ {}\n\n",
        "ROSE\n\n{}\n\n(She sits.)\n\nHALE\n\n{}\n\n",
    ],
)
def test_labels_directions_headings_and_cast_go(exchange):
    act = exchange.format(*SPEECHES) * 6
    text, notices = text_of(FRONT + act + "ACT II\n\nThe same, at dawn.\n\n" + act)
    assert text == " ".join(SPEECHES * 12)
    assert "only what is spoken" in notices[0]


def test_parentheses_go_where_they_are_the_sign_of_a_direction():
    play = FRONT + "ROSE (coldly). Go. (She turns.) Now.\n\nHALE. I shall.\n\n" * 12
    assert text_of(play)[0] == " ".join(["Go. Now. I shall."] * 12)
    assert text_of(play, keep_notes=True) == (" ".join(play.split()), ())


def test_narrative_before_a_dialogue_stays():
    story = "They wrote to each other all that winter."
    assert text_of(f"{story}\n" + "Rose: come\nHale: no\n" * 9)[0] == story + " come no" * 9


@pytest.mark.parametrize(
    "passage",
    [
        "Mr. Hale rowed [slowly].\n\nMrs. Rose sat still.\n\n",
        "“No.”\n\n“Yes.”\n\n",
        "II.\nThe tide is in.\n\nIII.\nThe tide is out.\n\n",
        "The tide is in,\nChorus: Row on.\n\n",
    ],
)
def test_prose_and_verse_are_no_play(passage):
    assert text_of(passage * 20) == (" ".join((passage * 20).split()), ())
