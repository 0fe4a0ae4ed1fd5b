"""Each format gives the words of its body, and nothing else."""

import io

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

from bayesattrib import InputError, read_corpus
from bayesattrib.corpus import files


def pdf_of(*lines):
    figure, buffer = Figure(), io.BytesIO()
    for place, line in enumerate(lines):
        figure.text(0.1, 0.9 - place / 25, line)
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(buffer, format="pdf")
    return buffer.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(words_in, encoding, line_end):
    text = f"Das ist für die Kö-{line_end}nigin, und nicht für ihre schönen Töchter."
    expected = "das ist für die königin und nicht für ihre schönen töchter"
    assert words_in("a.txt", text.encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_single_accented_word(words_in, encoding):
    assert words_in("a.txt", "für".encode(encoding)) == "für"


@pytest.mark.parametrize("encoding", ["iso2022_jp", "hz", "utf-16-le"])
def test_an_encoding_whose_bytes_are_valid_utf8(saved, encoding):
    text = "Привет, как дела у тебя"
    assert saved("a.txt", text.encode(encoding)).texts["a.txt"] == text


def test_an_accent_far_into_the_file(words_in):
    data = ("und so weiter " * 20_000 + "für die Königin").encode("cp1252")
    assert words_in("a.txt", data).endswith("für die königin")


def test_a_named_encoding_is_obeyed(words_in):
    assert words_in("a.txt", "żółć".encode("cp1250"), encoding="cp1250") == "żółć"
    for wrong in ("utf-8", "no-such-encoding"):
        with pytest.raises(InputError, match=r"a\.txt.*--encoding"):
            words_in("a.txt", "żółć".encode("cp1250"), encoding=wrong)


def test_a_stray_byte_in_utf8_is_located(words_in):
    with pytest.raises(InputError, match=r"a\.txt.*line 2 \(0xe9\)"):
        words_in("a.txt", "It’s the naïve\n".encode() + b"caf\xe9 again")


def test_aozora_markup(saved):
    key = "-" * 30
    text = f"題\n{key}\n《》：ルビ\n{key}\n小さな｜港《みなと》だ［＃「港」に傍点］。\n底本：全集"
    corpus = saved("a.txt", text)
    assert corpus.texts["a.txt"].strip() == "小さな港だ。"
    assert "Aozora" in corpus.notices[0]
    assert saved("b.txt", "他读《红楼梦》。").texts["b.txt"] == "他读《红楼梦》。"


def test_conllu_gives_the_words_as_written(saved):
    rows = [("1", "Près", "_"), ("2-3", "du", "_"), ("2", "de", "_"), ("3", "le", "_")]
    rows += [("3.1", "est", "_"), ("4", "port", "SpaceAfter=No"), ("5", ".", "_")]
    sentence = "".join("\t".join([n, form, *["tag"] * 7, misc]) + "\n" for n, form, misc in rows)
    text = saved("a.conllu", f"# sent_id = 1\n{sentence}\n" * 2).texts["a.conllu"]
    assert text == "Près du port. \n" * 2
    assert saved("unparted.conllu", sentence * 2).texts["unparted.conllu"] == "Près du port. " * 2


def test_an_unfamiliar_suffix_is_read_as_text_with_a_notice(saved):
    assert "a.json as plain text" in saved("a.json", "some words").notices[0]


def test_pdf_and_scan(words_in):
    assert words_in("a.pdf", pdf_of("the consti-", "tution stands")) == "the constitution stands"
    with pytest.raises(InputError, match=r"a\.pdf.*OCR"):
        words_in("a.pdf", pdf_of())


def test_gutenberg_matter_is_dropped_with_a_notice():
    text = (
        "The Project Gutenberg eBook of Emma\r\n\r\n*** START OF THE PROJECT GUTENBERG EBOOK"
        "\r\nEMMA ***\r\n\r\nProduced by A. Volunteer\r\n\r\nEmma Woodhouse."
        "\r\n\r\nEnd of Project Gutenberg's Emma"
        "\r\n\r\n*** END OF THE PROJECT GUTENBERG EBOOK EMMA ***\r\nThe licence"
    )
    corpus = read_corpus({"Austen_Emma": text, "Other_Essay": "Project Gutenberg is a library."})
    assert [text.strip() for text in corpus.texts.values()] == [
        "Emma Woodhouse.",
        "Project Gutenberg is a library.",
    ]
    assert corpus.notices == ("Dropped Project Gutenberg's header and licence from Austen_Emma.",)


@pytest.mark.parametrize(
    "layout",
    [
        "Project Gutenberg Etext of Emma\n\n*END*THE SMALL PRINT! FOR ETEXTS*END*\n\n"
        "Scanned and proofed by a reader.\n\nThis etext has\nno italics.\n\n{}\n\n"
        "End of Project Gutenberg Etext of Emma",
        "The Project Gutenberg Etext of Emma\n\nCopyright laws are changing.\n\nPlease help.\n\n"
        "Title: Emma\n\n{}\n\nEnd of the Project Gutenberg Etext\n\n"
        "***START**THE SMALL PRINT!***\nTerms.\n*END THE SMALL PRINT!*END*\n\nThanks.",
        "*** START OF THE PROJECT GUTENBERG EBOOK 1 ***\n\n{}\n\nTranscriber's note: none.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK 1 ***",
    ],
    ids=["small print first", "small print last", "transcriber's note"],
)
def test_gutenberg_layouts(saved, layout):
    body = "Emma Woodhouse, handsome, clever, and rich.\n\nShe was the youngest."
    assert saved("a.txt", layout.format(body)).texts["a.txt"].strip() == body


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", "", "no words"),
        ("a.txt", "123 !!!", "no words"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.docx", "plain text", "not a readable"),
        ("a.pdf", "plain text", "not a readable"),
        ("a.epub", "plain text", "not a readable"),
        ("a.rtf", r"{\rtf1 text}", "save it as"),
        ("a.txt", r"{\rtf1 text}", "RTF"),
        ("a.txt", "<!DOCTYPE html><p>text", r"suffix \.html"),
        ("a.txt", "To: Ben\nMIME-Version: 1.0\n\nText", "e-mail"),
        ("a.eml", "To: Ben\n\nText", "save it as"),
        ("a.md", "######OpenITI#\n#META# text", "OpenITI"),
        (
            "a.txt",
            "mh=nin a)/eide qea\\ *phlhi+a/dew a)/lge' e)/qhke kai\\ ta\\ me\\n ga\\r ",
            "Beta",
        ),
        ("a.conllu", "1\tword\n", "line 1"),
        ("a.md", ">" * 200 + " deep", "depth"),
        ("a.html", "<p>one</p>" + "<div>" * 5000 + "deep", "depth"),
    ],
    ids=range(16),
)
def test_a_bad_file_is_named(words_in, name, data, cause):
    with pytest.raises(InputError, match=cause) as caught:
        words_in(name, data)
    assert name in str(caught.value)


def test_limits(words_in, zipped, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED", 1000)
    bomb = zipped({"A_a.txt": "a" * 5_000_000})
    (tmp_path / "corpus.zip").write_bytes(bomb)
    with pytest.raises(InputError, match=r"corpus\.zip.*when unpacked"):
        read_corpus(tmp_path / "corpus.zip")
    with pytest.raises(InputError, match=r"a\.docx.*when unpacked"):
        words_in("a.docx", bomb)
    monkeypatch.setattr(files, "MOST_TAGS", 3)
    for name in ("a.xml", "a.html"):
        with pytest.raises(InputError, match="4 tags is past the limit"):
            words_in(name, "<p><b>so</b></p>")
    with pytest.raises(InputError, match="signs of Markdown is past the limit"):
        words_in("a.md", "- a\n" * 1_000_001)
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    with pytest.raises(InputError, match=r"a\.txt.*past the limit"):
        words_in("a.txt", "more than ten bytes")
