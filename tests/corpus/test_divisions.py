import pytest

from bayesattrib import InputError, as_counts, read_corpus
from bayesattrib.counts.divisions import divided_corpus, in_divisions

BODY = "It was a long day and nothing came of it. " * 6
PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<div type="prologue"><sp who="#chorus"><l>Hear us</l></sp></div>
<div type="act" n="2"><head>ACT I.</head><!-- a comment -->
  <div type="scene"><head>SCENE I. Ann, Bob.</head>
    <sp who="#ann"><speaker>ANN</speaker><l>one two</l></sp>
    <sp><speaker>BOB.</speaker><l>three</l></sp></div>
  <div type="scene"><stage>Thunder</stage></div>
  <div type="scene"><sp who="#ann"><speaker>THE QUEEN</speaker><l>four</l></sp></div></div>
<div type="act"><head>ACT II</head><sp who="#ann #chorus"><l>five</l></sp></div>
</body></text></TEI>"""


@pytest.fixture
def divide(tmp_path):
    def parts(text, by, suffix="txt"):
        (path := tmp_path / f"text.{suffix}").write_text(text, "utf-8")
        corpus = read_corpus(None, path, {"divisions": by})
        assert corpus.texts[path.name].split() == read_corpus(None, path).texts[path.name].split()
        divided = divided_corpus(corpus)
        return {
            label: " ".join(divided.texts[name].split())
            for name, label in divided.documents.division.items()
        }

    return parts


def test_tei_by_act_scene_and_speaker(divide):
    assert divide(PLAY, "act", "xml") == {
        "prologue 1": "Hear us",
        "ACT I": "one two three four",
        "ACT II": "five",
    }
    assert divide(PLAY, "scene", "xml") == {
        "prologue 1": "Hear us",
        "ACT I, SCENE I": "one two three",
        "ACT I, scene 3": "four",
        "ACT II": "five",
    }
    assert divide(PLAY, "speaker", "xml") == {
        "chorus": "Hear us",
        "ann": "one two four",
        "BOB": "three",
        "ann and chorus": "five",
    }


def test_a_play_without_markup(divide):
    talk = "".join(f"ANN. Yes it is {n}.\n\nBOB. No not {n}.\n\n" for n in range(4))
    play = f"ACT I. SCENE I. A room.\n\n{talk}SCENE II.\n\n{talk}ACT II\n\nSCENE I\n\n{talk}"
    assert list(divide(play, "scene")) == ["ACT I, SCENE I", "ACT I, SCENE II", "ACT II, SCENE I"]
    assert [text.count("Yes") for text in divide(play, "act").values()] == [8, 4]
    assert set(divide(play, "speaker")["BOB"].split()) == {"No", "not", "0.", "1.", "2.", "3."}


@pytest.mark.parametrize(
    ("headings", "labels"),
    [
        (["CHAPTER I. The Storm", "Chapter the Last"], ["CHAPTER I", "Chapter the Last"]),
        (["Erstes Kapitel", "Глава вторая"], ["Erstes Kapitel", "Глава вторая"]),
        (["第一回 甄士隐", "第八十回"], ["第一回", "第八十回"]),
        (["I.", "II", "I"], ["I", "II", "I (2)"]),
        (["LETTER I", "LETTER II"], ["LETTER I", "LETTER II"]),
        (
            ["BOOK I\n\nChapter 1", "BOOK II\n\nChapter 1"],
            ["BOOK I, Chapter 1", "BOOK II, Chapter 1"],
        ),
    ],
)
def test_chapters_by_their_headings(divide, headings, labels):
    parts = divide("".join(f"{heading}\n\n{BODY}\n\n" for heading in headings), "chapter")
    assert list(parts) == labels
    assert all(text.endswith(BODY.strip()) for text in parts.values())


def test_contents_and_prose_that_names_a_chapter_open_none(divide):
    contents = "Chapter 1\nChapter 2\n\n"
    text = f"{contents}Chapter 1\n\n{BODY}\nChapter 2 was the one that he read.\n{BODY}"
    assert list(divide(f"{text}\n\nChapter 2\n\n{BODY}", "chapter")) == ["Chapter 1", "Chapter 2"]


def test_markdown_is_divided_at_the_highest_heading_that_recurs(divide):
    text = f"# Title\n\n{BODY}\n\n## Storm\n\n{BODY}\n\n### Rain\n\n{BODY}\n\n## Calm\n\n{BODY}"
    assert list(divide(text, "chapter", "md")) == ["(opening)", "Storm", "Calm"]


def test_lemmas_follow_their_speaker(tmp_path):
    speech = '<sp who="{0}"><w lemma="{1}" pos="N">{1}s</w></sp>'
    speeches = "".join(speech.format(*pair) for pair in (("a", "cat"), ("b", "dog"), ("a", "hen")))
    (path := tmp_path / "play.xml").write_text(f"<TEI><body>{speeches}</body></TEI>")
    parts = divided_corpus(read_corpus(None, path, {"divisions": "speaker"}))
    assert parts.annotations == {"play.xml: a": b"cat\tN\nhen\tN\n", "play.xml: b": b"dog\tN\n"}


def test_known_texts_and_texts_without_divisions_stay_whole():
    text = f"Chapter 1\n\n{BODY}\n\nChapter 2\n\n{BODY}"
    counts = as_counts({"A": [text]}, {"x": text, "y": BODY}, settings={"divisions": "chapter"})[1]
    words = in_divisions(counts, "chapter").documents.words.to_dict()
    assert words == {"A/1": 122, "x: Chapter 1": 61, "x: Chapter 2": 61, "y": 60}
    assert "Found no chapters in y, so left undivided." in counts.notices
    with pytest.raises(InputError, match="not 'page'"):
        read_corpus(None, {"x": text}, {"divisions": "page"})
