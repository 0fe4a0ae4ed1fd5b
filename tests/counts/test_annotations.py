"""Lemmas and tags, from CoNLL-U and TEI."""

import pytest

from bayesattrib import InputError
from bayesattrib.counts.overlaps import fingerprint
from bayesattrib.counts.shared import without_shared_passages
from bayesattrib.counts.source import as_counts
from bayesattrib.features.choice import Features, choose_vocabulary
from bayesattrib.features.vocabulary import Tabulator

TOKENS = [
    ("Mills", "Mill", "NOUN"),
    ("were", "be", "AUX"),
    ("mills", "mill", "NOUN"),
    (".", ".", "PUNCT"),
]
ANNOTATED = ["lemmas", "tags"]


def conllu(tokens):
    return "".join("\t".join([str(n), *t, *"______"]) + "\n" for n, t in enumerate(tokens, 1))


def tei(tokens):
    words = " ".join(f'<w lemma="{lemma}" pos="{tag}">{form}</w>' for form, lemma, tag in tokens)
    note = '<note><w lemma="editor" pos="X">Editors</w></note>'
    return f"<TEI><text><body><p>{words}{note}</p></body></text></TEI>"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "A_1.conllu").write_text(conllu(TOKENS))
    (tmp_path / "B_1.xml").write_text(tei(TOKENS))
    return tmp_path


def test_both_formats_give_the_same_streams(folder):
    counts = as_counts(folder, streams=ANNOTATED)[1]
    assert counts.table("lemmas").to_dict("list") == {"mill": [2, 2], "be": [1, 1]}
    once = ["AUX", "PUNCT", "NOUN AUX", "AUX NOUN", "NOUN PUNCT", "NOUN AUX NOUN", "AUX NOUN PUNCT"]
    assert counts.table("tags").to_dict("list") == {"NOUN": [2, 2]} | {
        gram: [1, 1] for gram in once
    }
    vocabulary = choose_vocabulary(counts, Features(word_count=1, lemmas=1, tags=1))
    assert vocabulary.names == ["mills", "lemma:mill", "tags:NOUN"]
    assert Features(lemmas=1, tags=1, mask_content=True).streams == ("words", "tags")


def test_a_text_without_annotation_is_refused(folder):
    counts, plain = as_counts(folder, streams=ANNOTATED)[1], {"q": "Mills turn."}
    with pytest.raises(InputError, match="found no lemmas in q"):
        as_counts(folder, plain, ANNOTATED)
    with pytest.raises(InputError, match="the counts hold lemmas"):
        as_counts(counts, plain)
    with pytest.raises(InputError, match="the model uses tags"):
        Tabulator(as_counts(None, plain, ANNOTATED)[1], choose_vocabulary(counts, Features(tags=1)))


def test_annotation_follows_its_words_into_blocks_and_out_of_shared_passages(tmp_path, prose):
    def tagged(seed, tag):
        return [(word.strip(",."), "x", tag) for word in prose(seed, 200).split()]

    (tmp_path / "A_1.conllu").write_text(conllu(tagged(1, "KNOWN")))
    (tmp_path / "Anon_1.conllu").write_text(conllu(tagged(2, "OWN") + tagged(1, "KNOWN")))
    counts = as_counts(tmp_path, streams=ANNOTATED)[1]
    stream = counts.streams["tags"]
    assert stream.blocks.toarray()[:, stream.find(["OWN"])[0]].tolist() == [0, 0, 100, 100, 0, 0]
    clean = without_shared_passages(counts, fingerprint(counts.known()), ["A_1.conllu"])[0]
    left = clean.table("tags").loc["Anon_1.conllu"]
    assert (left["KNOWN"], left["OWN"]) == (0, clean.documents.words["Anon_1.conllu"])
