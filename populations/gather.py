"""Write the texts that sources/LANGUAGE.csv lists as a corpus of plain files with a manifest."""

import argparse
import csv
import json
import re
import subprocess
import tempfile
import unicodedata
from pathlib import Path
from typing import Any

from bayesattrib.corpus.files import decode
from bayesattrib.corpus.formats.readers import read_text
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.gutenberg import strip_gutenberg
from bayesattrib.corpus.settings import Settings
from bayesattrib.errors import InputError

SOURCES = Path(__file__).parent / "sources"
FRONT_MATTER, SHORTEST, LONG, LONGEST = 500, 2_700, 5_000, 25_000  # words
PLAYS = ("play", "comedy", "tragedy")

# Plain files have no markup for notes, numbering, stage directions or speakers, only these habits.
NOTE = re.compile(r"^[ \t]*\[\w{1,4}\] .*(?:\n.*\S.*)*", re.MULTILINE)
EDITORIAL = re.compile(
    r"\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,6000}\]|_"
    r"|^[ \t]*<[^<>\n]*\d[^<>\n]*>|^[IVX\d]+(?:[.:]\d+)+|[<>]"  # passage numbers; supplied words
    r"|The (?:Latin Library|Classics (?:Home)?[Pp]age)",
    re.MULTILINE,
)
UNSPOKEN = re.compile(
    r"^ *(?:Mrs?\. )?[A-Z][A-Z.' ]+[A-Z]\b[.:-]*|(?<=\n\n) *(?:[A-Z][a-z]+\.? )?[A-Z][a-z]+[.:]"
    r"|\b[A-Z]{2,}\.|\([^()]{0,600}\)",
    re.MULTILINE,
)


def leaves(node: str | dict[str, Any]) -> str:
    """The passages of a CLTK JSON text, which are nested under their numbers."""
    if isinstance(node, str):
        return node
    return "\n".join(leaves(node[key]) for key in sorted(node, key=lambda key: (len(key), key)))


def regular_greek(text: str) -> str:
    """One way of writing elision, the raised point and a capital's marks; no broken words."""
    if len(re.findall(r"[A-Za-z]", text)) > len(text) / 10:
        raise InputError("not in the Greek alphabet")
    text = re.sub(r"(?<![^\s“(（'])([\u0300-\u036f]+)(\w)", r"\2\1", text)
    text = re.sub(r"(?<=\w)['ʼ᾽᾿]|(?<=[βγδζθκλμνξπσςτφχψ])\u0313", "’", text)
    text = text.replace("ς’", "σ’").replace(":", "·")
    return re.sub(r"-\s*\n\s*|[A-Za-z]+", "", text)


def text_of(path: str, row: dict[str, str], clones: Path) -> str:
    """The running text of one listed file."""
    clone = clones / row["repository"].replace("/", "+")
    command = ["git", "-C", str(clone), "show", f"{row['commit']}:{path}"]
    shown = subprocess.run(command, capture_output=True, check=False)
    if shown.returncode:
        raise InputError(shown.stderr.decode(errors="replace").strip())
    if path.endswith(".xml"):
        with tempfile.TemporaryDirectory() as scratch:
            (file := Path(scratch, "work.xml")).write_bytes(shown.stdout)
            text = read_text(file, Reading(Settings()))
    else:
        text = decode(shown.stdout).replace("\r\n", "\n")
        text = leaves(json.loads(text)["text"]) if path.endswith(".json") else text
        text = NOTE.sub("", strip_gutenberg(text)) if "gutenberg" in path.lower() else text
        text = EDITORIAL.sub("", text)
        text = UNSPOKEN.sub("", text) if row["genre"] in PLAYS else text
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]+", " ", text)))


def excerpt(text: str) -> str:
    """One stretch of at most LONGEST words, further in where there is room for a long preface."""
    starts = [word.start() for word in re.finditer(r"\S+", text)]
    if len(starts) < SHORTEST:
        raise InputError(f"only {len(starts)} words")
    first = max(FRONT_MATTER, (len(starts) - LONGEST) // 2) if len(starts) > LONG else 0
    end = starts[first + LONGEST] if first + LONGEST < len(starts) else len(text)
    return text[starts[first] : end].strip() + "\n"


def slug(name: str) -> str:
    """A name as part of a file name."""
    return "-".join(re.findall(r"\w+", name.lower()))[:40]


def gather(language: str, clones: Path, out: Path) -> None:
    """Write every work that can be read, and say which cannot."""
    with (SOURCES / f"{language}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    out.mkdir(parents=True, exist_ok=True)
    manifest = [("file", "author", "work", "genre", "source")]
    for number, row in enumerate(rows, 1):
        try:
            text = "\n".join(text_of(path, row, clones) for path in row["path"].split("|"))
            text = regular_greek(text) if language == "ancient-greek" else text
            text = excerpt(unicodedata.normalize("NFC", text))
        except InputError as error:
            print(f"skipped {row['author']}, {row['work']}: {error}")
            continue
        name = f"{number:03}_{slug(row['author'])}_{slug(row['work'])}.txt"
        (out / name).write_text(text, encoding="utf-8")
        manifest.append((name, row["author"], row["work"], row["genre"], row["repository"]))
    with (out / "corpus.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(manifest)
    print(f"wrote {len(manifest) - 1} of {len(rows)} works to {out}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=sorted(path.stem for path in SOURCES.glob("*.csv")))
    parser.add_argument("clones", type=Path, help="a folder of git clones, each named owner+name")
    parser.add_argument("out", type=Path, help="the folder to write")
    gather(**vars(parser.parse_args()))
