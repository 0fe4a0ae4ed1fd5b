"""`bayesattrib corpus`, and the languages that it notices."""

import pytest

from bayesattrib import InputError
from bayesattrib.cli.main import main
from bayesattrib.counts.source import as_counts
from bayesattrib.features.function_words import function_words, guess_language, language_warnings

SENTENCES = {
    "english": "It was the opinion of all who had seen it that she would not come back.",
    "german": "Es war die Meinung aller, die das Haus gesehen hatten, dass sie nicht wieder käme.",
    "french": "C'était l'avis de tous ceux qui avaient vu la maison qu'elle ne reviendrait pas.",
    "spanish": "Era la opinión de todos los que la habían visto que ella no volvería y así fue.",
    "italian": "Era l'opinione di quelli che avevano visto la casa che lei non sarebbe tornata.",
    "dutch": "Het was de mening van iedereen die het huis had gezien dat zij niet terug zou komen.",
    "polish": "Wszyscy, którzy widzieli ten dom, byli zdania, że ona już się w nim nie pojawi.",
    "russian": "Все, кто видел этот дом, думали, что она уже не вернётся в него.",
    "latin": "Omnes qui eam domum viderant illam non esse redituram neque ad se venturam putabant.",
    "ancient greek": "ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ὁ λόγος ἦν πρὸς τὸν θεόν.",
    "portuguese": "Era a opinião de todos os que tinham visto a casa que ela não voltaria mais.",
    None: "Kaikki talon nähneet olivat sitä mieltä, ettei hän enää palaisi sinne.",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_is_that_of_the_known_texts(language):
    counts = as_counts({"A": SENTENCES[language]}, {"q": SENTENCES["dutch"] * 50}, ["words"])[1]
    assert guess_language(counts) == language
    assert bool(language_warnings(counts)) == (language != "dutch")


def test_function_words_are_spelled_as_they_are_counted():
    assert "πρός" in function_words("grc")
    assert {"vel", "uel"} & set(function_words("Latin", {"fold_uv": True})) == {"uel"}
    with pytest.raises(InputError, match="english, german"):
        function_words("klingon")


def test_the_command(tmp_path, prose, capsys):
    texts = {
        "A_1": prose(1, 900),
        "B_1": prose(1, 900) + " more",
        "B_2": prose(2, 700),
        "Anon_1": prose(3, 90),
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text)
    assert main(["corpus", str(tmp_path), "--out", str(tmp_path / ".out")]) == 0
    shown, notes = capsys.readouterr()
    assert ["B", "candidate", "2", "2", "1601"] in [line.split() for line in shown.splitlines()]
    assert "entered twice, under two authors" in notes
    assert "under 500 words: Anon_1.txt." in notes
    for table in ("word_counts.csv", "counts.csv.gz", "table_with_frequencies.txt"):
        assert main(["corpus", str(tmp_path / ".out" / table)]) == 0
        assert "Texts: 4." in capsys.readouterr().out
