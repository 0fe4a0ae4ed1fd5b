"""Finding divisions by their headings, in a text whose markup does not name them."""

from collections import Counter
from functools import cache
from itertools import pairwise

import regex

from bayesattrib.corpus.divisions import ACT, CHAPTER, SCENE, Marks, short_label

BOOK, LETTER = "book", "letter"
NAMES = {
    ACT: "act[eo]?|actus|atto|akt|aufzug|действие|акт",
    SCENE: "sc[eè]n[ea]|sc[oa]ena|escena|szene|auftritt|явление|сцена",
    BOOK: "book|part|volume|vol|livre|partie|tome|buch|teil|band|libro|parte|liber|tom|księga"
    "|część|книга|часть|том",
    CHAPTER: "chapter|chap|chapitre|kapitel|cap[ií]tulo|capitolo|caput|hoofdstuk|rozdział|глава"
    "|κεφάλαιο|canto|chant",
    LETTER: "letter|lettre|brief|carta|lettera|epistola|письмо",
}
IN_CHINESE = {ACT: "幕", SCENE: "场場", BOOK: "卷巻部", CHAPTER: "回章", LETTER: "信"}
WITHIN = {SCENE: ACT, CHAPTER: BOOK, LETTER: BOOK}
LONGEST_HEADING = 120  # characters
SHORTEST_BODY = 100  # characters; with less before the next, a heading is a line of the contents
# The HTML reader puts one of these before the text of each of `h1` to `h6`.
RANK_SIGNS = {f"h{rank}": chr(0xFDD0 + rank) for rank in range(1, 7)}
RANKED = regex.compile(rf"([{''.join(RANK_SIGNS.values())}])\s*")
NUMERAL = r"(?:\d{1,3}|[IVXLC]+)\b"
BARE_NUMERAL = regex.compile(rf"^[ \t]*+(?P<label>{NUMERAL})\.?[ \t]*$", regex.MULTILINE)
# As in `ACT I. SCENE II.`, which is two headings on one line.
SCENE_AFTER_ACT = regex.compile(rf"[.,:\s—-]*?[ ]((?i:{NAMES[SCENE]}) +[\p{{L}}\d]+)")

type Headings = list[tuple[int, str]]  # where each stands, and its label


@cache
def heading_of(kind: str) -> regex.Pattern[str]:
    """A line such as `Chapter 12`, `CHAPTER THE FIRST`, `Erstes Kapitel` or `第十二回`."""
    name = rf"(?=\p{{Lu}})(?i:{NAMES[kind]})\b"
    return regex.compile(
        rf"^[ \t\u3000_*#]*+(?=.{{0,{LONGEST_HEADING}}}$)(?P<label>"
        rf"{name}\.? +(?:{NUMERAL}(?! \p{{Ll}})"
        rf"|(?:(?i:the) )?\p{{Lu}}[\p{{L}}-]+(?= *(?:[.:—_*]|$))"
        rf"|\p{{Ll}}+(?=\.? *$))"
        rf"|(?:THE |The )?\p{{Lu}}[\p{{L}}-]+ {name}(?=[._* ]*$)"
        rf"|第[\d〇零一二三四五六七八九十百千]+[{IN_CHINESE[kind]}](?=\s|$))",
        regex.MULTILINE,
    )


def named_headings(text: str, kind: str) -> Headings:
    """The headings of this kind, with those of the acts or books that hold them."""
    own = {found.start(): found["label"] for found in heading_of(kind).finditer(text)}
    outer = list(heading_of(WITHIN[kind]).finditer(text)) if kind in WITHIN else []
    if kind == SCENE:
        own |= {a.start(): s[1] for a in outer if (s := SCENE_AFTER_ACT.match(text, a.end()))}
    if not own:
        return []
    holders = {found.start(): found["label"] for found in outer}
    holder = ""
    headings = []
    for place in sorted({*own, *holders}):
        holder = holders.get(place, holder)
        headings.append((place, ", ".join(filter(None, (holder, own.get(place))))))
    return headings


def with_headings_marked(text: str, marks: Marks, annotated: int) -> str:
    """The text with a mark before each heading: by its words, its rank, or a lone numeral."""
    pieces, ranked, place = RANKED.split(text), [], 0
    for before, sign, after in zip(pieces[:-1:2], pieces[1::2], pieces[2::2], strict=True):
        place += len(before)
        ranked.append((sign, place, short_label(after.partition("\n")[0])))
    text = "".join(pieces[::2])
    kinds = [named_headings(text, marks.kind)] if marks.kind in NAMES else []
    if marks.kind == CHAPTER:
        recurring = [sign for sign, uses in Counter(row[0] for row in ranked).items() if uses > 1]
        kinds.append([row[1:] for row in ranked if row[0] == min(recurring, default="")])
        kinds.append([(found.start(), found["label"]) for found in BARE_NUMERAL.finditer(text)])
        kinds.append(named_headings(text, LETTER))
    headings = next(filter(None, (with_bodies(found, len(text)) for found in kinds)), [])
    places = [0, *(place for place, _ in headings), len(text)]
    # Annotation has no headings, so it is shared out by length.
    signs = ["", *(marks.at(label, annotated * place // len(text)) for place, label in headings)]
    return "".join(
        sign + text[start:stop] for sign, (start, stop) in zip(signs, pairwise(places), strict=True)
    )


def with_bodies(headings: Headings, end: int) -> Headings:
    """Without the lines of a table of contents. A book's body may be its first chapter."""
    kept: Headings = []
    for (place, label), (following, _) in reversed(list(pairwise([*headings, (end, "")]))):
        holds_next = kept and kept[-1][0] == following and kept[-1][1].startswith(f"{label}, ")
        if holds_next or following - place >= SHORTEST_BODY:
            kept.append((place, label))
    return kept[::-1]
