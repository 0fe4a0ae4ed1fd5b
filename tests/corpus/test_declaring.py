"""Manifests, folders and strings all declare the same corpus."""

import shutil

import numpy as np
import openpyxl
import pandas as pd
import pytest

from bayesattrib import InputError, read_corpus

CLEAN = "file,author,year\nt/a.txt,Madison,1787\nt/b.txt,Madison,1790\nt/c.txt,NA,\nt/d.txt,,\n"


@pytest.fixture
def lay_out(tmp_path):
    def write(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"the text {name}", "utf-8")
        return tmp_path

    return write


@pytest.fixture
def manifest(lay_out):
    folder = lay_out("t/a.txt", "t/b.txt", "t/c.txt", "t/d.txt")

    def read(text, encoding="utf-8"):
        (folder / "corpus.csv").write_bytes(text.encode(encoding))
        return read_corpus(folder / "corpus.csv").documents

    return read


def test_a_clean_manifest(manifest):
    documents = manifest(CLEAN)
    assert list(documents.index) == list(documents.work) == [f"t/{n}.txt" for n in "abcd"]
    assert list(documents.author) == ["Madison", "Madison", "NA", ""]
    assert list(documents.role) == ["candidate"] * 3 + ["disputed"]
    np.testing.assert_array_equal(documents.year, [1787, 1790, np.nan, np.nan])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("file,author", "FILE, Author "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\r\n,,,,\r\n\r\n"),
        "My corpus, 2024\n\n" + CLEAN,
        CLEAN.replace("1787", "1787.0").replace("1790", "c. 1790"),
        CLEAN.replace("Madison,1790", "madison\u00a0,1790"),
        CLEAN.replace("d.txt,,", "d.txt"),
        CLEAN.replace("Madison,1790", "Ｍadison.,1790"),
        *(
            CLEAN.replace("d.txt,", f"d.txt,{label}")
            for label in ("Disputed", "UNKNOWN", "anon.", "?")
        ),
    ],
    ids=range(15),
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_spreadsheets_save_it(manifest, saved, encoding):
    pd.testing.assert_frame_equal(manifest(saved, encoding), manifest(CLEAN))


def test_rows_join_by_file_whatever_their_order_or_spelling(manifest):
    header, *rows = CLEAN.replace("t/", "T\\").splitlines()
    documents = manifest("\n".join([header, *rows[::-1]]))
    assert documents.index[0] == "T\\d.txt"
    assert list(documents.sha256) == list(manifest(CLEAN).sha256)[::-1]


def test_xlsx_with_a_title_and_merged_authors(manifest, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("texts")
    rows = [["t/a.txt", "Madison", 1787.0], ["t/b.txt", None, 1790], ["t/c.txt", "NA"], ["t/d.txt"]]
    for row in [["My corpus"], ["File", "Author", "Year"], *rows]:
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    book.save(tmp_path / "corpus.xlsx")
    pd.testing.assert_frame_equal(read_corpus(tmp_path / "corpus.xlsx").documents, manifest(CLEAN))


@pytest.fixture
def workbook(lay_out):
    def read(author="B", change=lambda book: None):
        book, path = openpyxl.Workbook(), lay_out("a.txt", "b.txt") / "corpus.xlsx"
        for row in [["file", "author", "note"], ["a.txt", "A", "#REF!"], ["b.txt", author]]:
            book.active.append(row)
        change(book)
        book.save(path)
        return list(read_corpus(path).documents.author)

    return read


def test_a_hidden_worksheet_is_passed_over(workbook):
    def add_hidden(book):
        draft = book.create_sheet("draft", 0)
        draft.append(["file", "author"])
        draft.append(["a.txt", "Wrong"])
        draft.sheet_state, book.active = "hidden", 1

    assert workbook(change=add_hidden) == ["A", "B"]


def test_a_formatted_cell_in_the_far_corner_is_no_row(workbook):
    def format_corner(book):
        book.active["XFD1048576"].number_format = "0.00"

    assert workbook(change=format_corner) == ["A", "B"]


@pytest.mark.parametrize(("cell", "cause"), [("=B2", "no saved value"), ("#DIV/0!", "#DIV/0!")])
def test_a_failed_formula_is_no_author(workbook, cell, cause):
    with pytest.raises(InputError, match=f"row 3.*the author.*{cause}"):
        workbook(cell)


def test_texts_that_a_manifest_omits_are_named(lay_out):
    folder = lay_out("t/a.txt", "t/b.txt", "u/c.docx", "q.txt", "README.md")
    (folder / "corpus.csv").write_text("file,author\nt/a.txt,A")
    assert read_corpus(folder / "corpus.csv", folder / "q.txt").notices == (
        "Skipped, as the manifest does not list them: t/b.txt, u/c.docx.",
    )


@pytest.mark.parametrize("home", ["", "corpus/", "novels/"])
def test_what_stylo_wrote_is_no_text(lay_out, home):
    written = ["distance_table_50mfw_0c.txt", "work_CA_50_MFWs_Culled_0__Delta__001.pdf"]
    corpus = read_corpus(lay_out(f"{home}A_1.txt", f"{home}B_1.txt", *written))
    assert list(corpus.documents.author) == ["A", "B"]
    assert written[0] in corpus.notices[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_names_in_a_zip_that_does_not_flag_them(tmp_path, zipped, encoding, slash):
    name = "René".encode(encoding)
    packed = zipped({f"{'X' * len(name)}{slash}a.txt": "one", f"B{slash}b.txt": "two"})
    (tmp_path / "a.zip").write_bytes(packed.replace(b"X" * len(name), name))
    assert list(read_corpus(tmp_path / "a.zip").documents.author) == ["B", "René"]


@pytest.mark.parametrize(
    ("typed", "year"),
    [
        ("44 BC", -44),
        ("-52", -52),
        ("1787-88", 1787),
        ("22/11/1787", 1787),
        ("1,787", 1787),
        ("n.d.", np.nan),
        ("18th century", np.nan),
    ],
)
def test_years(manifest, typed, year):
    np.testing.assert_equal(manifest(f"file;author;year\nt/a.txt;A;{typed}").year.iloc[0], year)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("t/a.txt,A\nt/gone.txt,B", r"row 3: there is no file .*gone\.txt"),
        ("t/a.txt,A\n./t/a.txt,B", "row 3.*listed twice.*row 2"),
        (",A", "row 2 names no file"),
        ("t/a.txt,Madison, James,candidate", "row 2 has more cells"),
        ("t/a.txt,A,suspect", "row 2.*'suspect'"),
        ("t/a.txt,,background", "row 2.*needs an author"),
        ("t/a.txt,A,candidate\nt/b.txt,A,background", "row 3.*background here"),
        ("t/a.txt,(someone else)", "row 2.*hypothesis"),
        ("t/a.txt,#N/A", "row 2.*spreadsheet error"),
        ("", "no rows"),
    ],
)
def test_a_bad_row_is_named(manifest, rows, message):
    with pytest.raises(InputError, match=r"corpus\.csv.*" + message):
        manifest("file,author,role\n" + rows)


def test_roles_works_and_free_columns(manifest):
    documents = manifest(
        "file,author,role,work,Shelf\nt/a.txt,A,Background,Poems,7\nt/b.txt,A,,Poems,\n"
        "t/c.txt,None,,Poems,\nt/d.txt,A,disputed,,"
    )
    assert list(documents.role) == ["background", "background", "candidate", "disputed"]
    assert list(documents.author) == ["A", "A", "None", ""]
    assert list(documents.work) == ["Poems (A)", "Poems (A)", "Poems (None)", "t/d.txt"]
    assert (documents.shelf.iloc[0], documents.claimed_author.iloc[3]) == ("7", "A")


def test_a_folder_per_author(lay_out):
    names = ["A/Emma/1.txt", "A/Emma/2.txt", "B/x_y.md", "Unknown/z.txt"]
    corpus = read_corpus(lay_out(*names, "B/.DS_Store", "B/Thumbs.db", "B/~$x.docx", "B/cover.jpg"))
    assert list(corpus.documents.index) == names
    assert list(corpus.documents.author) == ["A", "A", "B", ""]
    assert list(corpus.documents.work[:2]) == ["Emma", "Emma"]
    assert corpus.notices[0].endswith("as not texts: B/cover.jpg.")


def test_stylo_names_in_a_folder_or_zip(lay_out):
    folder = lay_out("corpus/Anon_Clara.txt", "corpus/van_Dyke_essay.txt", "corpus/README.txt")
    archive = shutil.make_archive(folder / "packed", "zip", folder, "corpus")
    for source in (folder / "corpus", folder, archive):
        authors = read_corpus(source).documents.author
        assert authors.to_dict() == {"Anon_Clara.txt": "", "van_Dyke_essay.txt": "van"}


def test_a_zip_with_a_manifest(manifest, tmp_path, tmp_path_factory):
    expected, base = manifest(CLEAN), tmp_path_factory.mktemp("zips") / "corpus"
    pd.testing.assert_frame_equal(
        read_corpus(shutil.make_archive(base, "zip", tmp_path)).documents, expected
    )
    manifest(f"file,author\n{tmp_path / 't/a.txt'},A")
    with pytest.raises(InputError, match="outside the archive"):
        read_corpus(shutil.make_archive(base, "zip", tmp_path))


def test_stylo_sets(lay_out):
    folder = lay_out("primary_set/A_1.txt", "primary_set/B_1.txt", "secondary_set/A_2.txt")
    assert list(read_corpus(folder).documents.author) == ["A", "B", ""]


def test_an_unclear_folder_gets_the_layouts(lay_out):
    folder = lay_out("doc1.txt", "doc2.txt")
    with pytest.raises(InputError, match=r"doc1\.txt.*Author_Title"):
        read_corpus(folder)
    with pytest.raises(InputError, match=r"nowhere: no such file.*Author_Title"):
        read_corpus(folder / "nowhere")


def test_texts_in_memory():
    frame = pd.DataFrame(
        {"name": ["A/1", "B_1", "q"], "author": ["A", "B", None], "text": ["x", "y", "z"]}
    )
    expected = read_corpus(frame)
    known = {"A": ["x"], "B_1": "y"}
    for corpus in (
        read_corpus(known, {"q": "z"}),
        read_corpus(read_corpus(known), {"q": "z"}),
        read_corpus(frame.set_index("name")),
    ):
        pd.testing.assert_frame_equal(corpus.documents, expected.documents)
        assert dict(corpus.texts) == {"A/1": "x", "B_1": "y", "q": "z"}
    with pytest.raises(InputError, match="mapping from name to text"):
        read_corpus(known, ["a text,\nnot a path"])


def test_disputed_files_and_folders(lay_out):
    folder = lay_out("c/A_1.txt", "c/Anon_1.txt", "more/A_1.txt", "more/new.txt")
    documents = read_corpus(folder / "c", [folder / "c/Anon_1.txt", folder / "more"]).documents
    assert list(documents.index) == [
        "A_1.txt",
        "Anon_1.txt",
        (folder / "more/A_1.txt").as_posix(),
        "new.txt",
    ]
    assert list(documents.role) == ["candidate"] + ["disputed"] * 3
