"""What a word is, and what must not change it."""

import re
import textwrap
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesattrib import InputError, read_corpus
from bayesattrib.corpus.settings import Settings
from bayesattrib.counts.keys import letter_pattern
from bayesattrib.counts.pieces import PLAIN_LETTERS, tokenise
from bayesattrib.counts.source import as_counts
from bayesattrib.counts.spelling import read_variants, read_word_list
from bayesattrib.counts.streams.registry import STREAMS
from bayesattrib.counts.tokens import read_tokens
from bayesattrib.counts.words import mark_line_ends, normalise, tokens
from bayesattrib.features.vocabulary import Tabulator, Vocabulary

AWKWARD = [*"ᵃsσ\u0313᾿aIlİßſﬁé'’`´_-‐—,.…·;  \n\r\t1<\u0338\u0301\u0307\u0345\u00ad\u200bΣᾳ我们กि"]
TEXTS = st.text(st.sampled_from(AWKWARD) | st.characters(codec="utf-8"), max_size=30)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read(text, **chosen):
    found = read_tokens(read_corpus(None, {"q": text}), Settings.of(chosen))
    return " ".join(found.terms[number] for number in found.numbers)


def tally(text, stream, **chosen):
    counts = as_counts({"A": text}, streams=[stream], settings=chosen)[1]
    return counts.table(stream).iloc[0].to_dict()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ἐν ἀρχῇ ἦν ὁ λόγος ΛΌΓΟΣ δ᾽ ἐγώ·", "ἐν ἀρχῇ ἦν ὁ λόγος λόγος δ ἐγώ :"),
        ("παρ’ ἐμοὶ παρʼἐμοί παρ\u0313 δι\u0313 οὐ εἰ", "παρ ἐμοί παρ ἐμοί παρ δι οὐ εἰ"),
        ("ἄνθρωπός τις δῶρόν ᾿Ιησοῦϲ ῞Οτι ϲοφὸσ σ’", "ἄνθρωπος τις δῶρον ἰησοῦς ὅτι σοφός σ"),
        ("τῇ τῆι τῇ", "τῇ τῇ τῇ"),
        ("Straße STRASSE straße dass", "straße straße straße dass"),
        ("ţară țară", "țară țară"),
        ("şu kuş", "şu kuş"),
        ("يك یک", "یک یک"),
        ("كَتَبَ كتب إن أن", "كتب كتب إن أن"),
        ("шёл до́ма дома", "шёл дома дома"),
        ("scho\u0364n schön", "schön schön"),
        ("the doorᵇ shut² on Mʳ Mᵐᵉ 21st 1790s", "the door shut on mr mme"),
        ("Was¬\nser Was⸗\nser Wasser", "wasser wasser wasser"),
        ("น้ำสำหรับทำอาหาร", "น้ำ สำหรับ ทำ อาหาร"),
        ("ຂ້ອຍໜັກ ຫນັກ", "ຂ້ອຍ ໜັກ ໜັກ"),
        ("3:16 For 1,000.50 men, at 12:30, or .5 more.", "for men , at , or more ."),
        (
            "1. So it was\n2. and is; 3. Yes\n4:1: no ५:१ ja\n५. ja",
            "so it was and is ; yes no ja ja",
        ),
        ("On July 4, 1776. In\n1787. 3He went", "on july . in he went"),
        ("It was in\n1787. He went", "it was in . he went"),
        ("a à für и où ou", "a à für и où ou"),
        ("Upon upon UPON don't don’t donʼt don´t", "upon upon upon don't don't don't don't"),
        ("我们今天去学校。", "我们 今天 去 学校 ."),
        ("我们 今天 去 学校", "我们 今天 去 学校"),
        ("我们今\n天去学 校", "我们 今天 去 学 校"),
        ("私は学生です", "私 は 学生 です"),
        ("ฉันไปโรงเรียน", "ฉัน ไป โรงเรียน"),
        ("בְּרֵאשִׁית בָּרָא", unicodedata.normalize("NFC", "בְּרֵאשִׁית בָּרָא")),
        ("यह किताब है।", "यह किताब है ."),
        ("هـل كتب، هو؟", "هل كتب , هو ?"),
        (
            "ﬁrſt con\u00adsti\u200btu\u00ad\ntion _very_ _Times_'s",
            "first constitution very times's",
        ),
        (
            "L'homme qu’il aujourd'hui dell'arte o'clock",
            "l homme qu il aujourd'hui dell arte o'clock",
        ),
        ("'Tis the boys' well-known… 12", "tis the boys well known . . ."),
        ("con-\nsti- \r\n  tution", "constitution"),
        ("well-known, well-\nknown", "well known , well known"),
        ("a good well, known and well-\nknown", "a good well , known and well known"),
        ("into in to a-b in-\nto", "into in to a b into"),
        ("but--\nno but -\nno but-\n\nno", "but no but no but no"),
    ],
)
def test_tokens(text, expected):
    assert read(text) == read(unicodedata.normalize("NFD", text)) == expected


@seeded
@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_the_fast_path_equals_the_plain_definition(texts):
    fast = tokenise(texts, lambda text: mark_line_ends(text.encode()), True)
    for index, text in enumerate(texts):
        assert fast.terms.take(fast.pop(index)).to_pylist() == tokens(text)


@seeded
@given(TEXTS)
def test_normalising_twice_or_from_another_form_changes_nothing(text):
    once = normalise(text)
    assert normalise(once) == once
    assert all(normalise(unicodedata.normalize(form, text)) == once for form in ("NFC", "NFD"))


@seeded
@given(TEXTS, TEXTS)
def test_counts_add_over_concatenation(one, other):
    assert Counter(tokens(f"{one}\n\n {other}")) == Counter(tokens(one) + tokens(other))


@pytest.mark.parametrize("quotes", ["''", "“”", "‘’", "„“", ("« ", " »")])
@pytest.mark.parametrize("dash", ["--", " – ", "-", " - "])
def test_an_edition_leaves_every_stream_but_typography_alone(quotes, dash, assert_same_counts):
    text = 'He said, "a well-known man{0}my father-in-law{0}can\'t go!" So {1}ill-timed{2}; why? '
    plain = text.format("—", '"', '"') * 9
    edition = text.replace('"a', "{1}a").replace('!"', "!{2}").format(dash, *quotes) * 9
    for width in (23, 40):
        pair = plain, textwrap.fill(edition, width)
        assert_same_counts(
            *(as_counts({"A": one}, streams=set(STREAMS) - {"typography"})[1] for one in pair)
        )


def test_only_the_text_itself_decides_a_line_end_hyphen():
    counts = as_counts({"A": "a well-\nknown man"}, {"q": "well-known well-known"})[1]
    assert counts.table().loc["A", "wellknown"] == 1


def test_a_word_is_spelt_as_in_the_known_texts_and_found_in_any_spelling():
    counts = as_counts({"A": "daß und daß dass"}, {"q": "dass dass dass dass Fuß"})[1]
    assert counts.table().to_dict("list") == {"daß": [3, 4], "und": [1, 0], "fuß": [0, 1]}
    vocabulary = Vocabulary(("dass", "fuss", "dass *"), ("words", "words", "pairs"), ("dass",))
    assert Tabulator(counts, vocabulary).texts().tolist() == [[3, 0, 1], [4, 1, 1]]
    assert as_counts(counts.known(), {"q": "dass"})[1].table().loc["q", "daß"] == 1
    assert read("Fuß daß", leave_out=["FUSS"], variants={"dass": "das"}) == "\x01 das"


@pytest.mark.parametrize(("term", "typed"), [("καί", "καὶ"), ("یک", "يَك"), ("și", "şi")])
def test_a_term_can_be_sought_in_the_text_as_typed(term, typed):
    assert re.fullmatch("".join(map(letter_pattern, term)), typed)
    assert not re.fullmatch(letter_pattern("é"), "è")


def test_settings():
    assert read("Vivit Julius", fold_uv=True, fold_ij=True) == "uiuit iulius"
    assert read("Shew shewe", variants={"shewe": "Shew", "shew": "show"}) == "show show"
    assert read("我们今天", segment=False) == "我们今天"
    for wrong in ({"variants": {"a": "b", "b": "a"}}, {"variants": {"a b": "c"}}, {"fold": True}):
        with pytest.raises(InputError):
            read("a", **wrong)


@pytest.mark.parametrize("quotes", ['""', "''", "“”", "‘’", "„“", "»«", ("« ", " »")])
def test_quoted_matter_can_be_left_out(quotes):
    text = "the boys' {}I can't\ngo,{} he said".format(*quotes)
    assert tally(text, "words", skip_quotes=True) == dict.fromkeys(["the", "boys", "he", "said"], 1)


def test_no_ngram_bridges_a_gap_or_two_texts():
    assert tally("a Emma b", "pairs", leave_out=["emma"]) == {"a *": 1, "* b": 1}
    assert tally("ab Emma c", "characters", leave_out=["emma"], ngram=3) == {
        "_ab": 1,
        "ab_": 1,
        "_c_": 1,
    }
    counts = as_counts({"A": ["ab cd", "ef"]}, streams=STREAMS)[1]
    assert list(counts.streams["pairs"].terms) == ["ab cd"]
    assert list(counts.streams["characters"].terms) == ["_ab_", "_cd_", "_ef_", "ab_c", "b_cd"]


def test_lists_and_tables_of_words(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("# stylo's comment\n\nthe\n# of\ndon^t\nwork(s)\n")
    assert read_word_list(path) == ["the", "don't", "work(s)"]
    path.write_text("Variant;Word\nshew; show\n\n", "utf-16")
    assert read_variants(path) == {"shew": "show"}
    path.write_text("shew,show\nshew,shoe\n")
    with pytest.raises(InputError, match=r"list\.txt: row 2"):
        read_variants(path)


def test_the_letters_that_skip_the_plain_definition_are_not_changed_by_it():
    letters = re.findall(f"[{PLAIN_LETTERS}]", "".join(map(chr, range(0x500))))
    words = [one + other for one in letters for other in ["", *letters]]
    assert tokens(" ".join(words)) == words
