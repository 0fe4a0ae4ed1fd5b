"""The sentences of a treebank in CoNLL-U, as they were written."""

import io

from bayesattrib.corpus.files import decode
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.errors import InputError

COLUMNS = 10


def conllu_text(data: bytes, reading: Reading) -> str:
    """The surface forms. A token that spans several words, as French `du` does, stays one."""
    text, spanned = io.StringIO(), 0  # how many of the next words have been written as one token
    lines = io.StringIO(decode(data, reading.settings.encoding), newline=None)
    for number, line in enumerate(lines, 1):
        if line.startswith("#"):
            continue
        if line.isspace():
            text.write("\n")
            spanned = 0
            continue
        cells = line.split("\t")
        if len(cells) != COLUMNS:
            raise InputError(f"line {number} does not have the {COLUMNS} columns of CoNLL-U")
        first, _, last = cells[0].partition("-")
        if not (first + last).isdecimal():  # an id such as 5.1 is an unwritten word
            continue
        if last or spanned <= 0:
            text.write(cells[1] + ("" if "SpaceAfter=No" in cells[-1] else " "))
        if first and last:
            spanned = int(last) - int(first) + 1
        else:
            spanned = max(spanned - 1, 0)
            lemma, universal, own = (cell.strip("_") for cell in cells[2:5])
            reading.annotate(lemma, universal or own)
    return text.getvalue()
