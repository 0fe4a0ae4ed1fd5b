"""The running text of TEI and XML like it: the body, as edited, and of a play what is spoken."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import regex
from lxml.etree import _Element as Element

from bayesattrib.corpus.formats.beta_code import convert_beta_code
from bayesattrib.corpus.formats.flow import ATTACHED, BROKEN_WORD, LINE, PARAGRAPH, SPACE, flowed
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.corpus.formats.tei_divisions import opening_elements
from bayesattrib.corpus.formats.xml import UNKNOWN, all_text, attribute, local_name
from bayesattrib.corpus.texts import GAP


def names(listed: str) -> frozenset[str]:
    """A set of element names."""
    return frozenset(listed.lower().split())


# How an element stands to its neighbours. One that is not listed parts the words on its two sides.
INSIDE_WORDS = names(
    """a abbr add am anchor app b c choice corr damage emph emphasis ex expan g handShift hi i lem m
    milestone mod orig rb rdg rdgGrp reg restore ruby seg sic strong sub subst sup supplied u
    unclear"""
)
PHRASES = names(  # these take a suffix, as in `<name>Ada</name>'s`, but are parted from each other
    """addName country date distinct foreign forename genName geogName gloss measure mentioned name
    nameLink num orgName persName placeName ref region roleName rs s settlement soCalled span
    surname term time title"""
)
QUOTED = names("q quote said cite")
TOKENS = names("w pc")
LINES = names("br lb pb cb l v")
PARAGRAPHS = names("p ab div div1 div2 div3 lg sp head item row")
ELEMENTS_ONLY = names("choice app rdgGrp subst expan")  # space inside these is the file's layout

# What is left out.
STRUCK_OUT = names("del surplus metamark rt")
APPARATUS = names(
    """teiHeader header front back fw figDesc desc formula standOff facsimile listApp listWit wit
    witDetail interp interpGrp spanGrp index certainty idg binary"""
)
NOTES = names("note noteGrp bibl biblStruct listBibl figure label speaker stage castList set")
UNSPOKEN = names("head argument trailer byline epigraph opener closer signed list table")
OUTSIDE_THE_WORK = re.compile(
    r"apparatus|bibliography|(foot|end)?notes|(tableof)?contents|toc|index|errata|titlepage"
    r"|suppliedbyeditor|cast(list)?|dramatispersonae"
)
OUTSIDE_A_PLAY = re.compile(
    r"argument(um)?|dedication|d[eé]dicace|encomium|pr[eé]face|tothereader|privil[eè]ge|colophon"
)
UNEDITED = names("sic abbr orig am")

CLITIC = re.compile(r"(?:n['’]t|['’](?:s|d|m|ll|re|ve))\b", re.IGNORECASE)
# The Text Creation Partnership's signs, where they are typed and not tagged.
LINE_END_IN_WORD = re.compile("[∣¦]")
LOST_LETTER = re.compile(r"[•●](?:(?<=\w.)|(?=\w))")
WHOLE_WORDS = re.compile("word|line|page|lea[fv]|para|span|chunk")
LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
DAMAGED_WORD = regex.compile(
    rf"(?:\m{LETTER}++(?:['’]{LETTER}*+)?)?{UNKNOWN}(?:['’]?(?:{LETTER}|{UNKNOWN}))*+", regex.V1
)


def tei_text(root: Element, reading: Reading) -> str:
    """The text of every body in the file, or of all of it if it has none."""
    convert_beta_code(root, reading)
    bodies = list(bodies_in(root)) or [root]
    # The header says when an apparatus only points at a reading that is in the text as well.
    methods = {element.get("method") for element in root.iter("{*}variantEncoding")}
    inline_apparatus = methods <= {"parallel-segmentation"}

    def read(body: Element) -> str:
        openings = opening_elements(body, reading.marks.kind)
        return flowed(body, Edition(reading, is_play(body), inline_apparatus, openings).contents)

    text = "\n\n".join(map(read, bodies))
    text = LOST_LETTER.sub(UNKNOWN, LINE_END_IN_WORD.sub("", text))
    if UNKNOWN in text:
        reading.remarks.append(
            "Left out the words of {texts} that have an illegible letter or an undefined entity."
        )
        text = DAMAGED_WORD.sub(GAP, text)
    return text


def bodies_in(element: Element) -> Iterator[Element]:
    """The outermost bodies, but for those in front matter and FictionBook's bodies of notes."""
    name = local_name(element)
    if name == "body":
        if element.get("name") not in ("notes", "comments"):
            yield element
    elif name not in APPARATUS:
        for child in element:
            yield from bodies_in(child)


def is_play(body: Element) -> bool:
    """Has this body an act with speeches, or most of its lines and paragraphs in speeches?"""
    if body.find("./{*}div[@type='act']//{*}sp") is not None:
        return True
    spoken = sum(
        len(speech.findall(".//{*}l")) + len(speech.findall(".//{*}p")) or 1
        for speech in body.iter("{*}sp", "SP")
    )
    return spoken > 0 and 2 * spoken >= sum(1 for _ in body.iter("{*}l", "{*}p", "L", "P"))


@dataclass(frozen=True)
class Edition:
    """How one body is read."""

    reading: Reading
    is_play: bool
    inline_apparatus: bool
    openings: Mapping[Element, str]

    def contents(self, element: Element) -> Iterator[Element | str]:
        """What is read of an element, between the separators that it stands for."""
        name = local_name(element)
        if name in STRUCK_OUT or (name == "am" and local_name(element.getparent()) != "choice"):
            return
        if element.get("break") == "no" or attribute(element, "ref").startswith("char:eol"):
            yield BROKEN_WORD
        elif name == "gap":
            yield UNKNOWN if is_part_of_word(element) else f" {GAP} "
        elif name in QUOTED and self.reading.settings.skip_quotes:
            yield f" {GAP} "
        elif name in APPARATUS or self.is_aside(element, name):
            yield SPACE
        else:
            if name in TOKENS:
                self.reading.annotate(element.get("lemma", ""), element.get("pos", ""))
            before, after = separators(element, name)
            yield before
            if label := self.openings.get(element):
                yield self.reading.mark(label)
            if (chosen := self.chosen(element, name)) is not None:
                yield from chosen
            else:
                for text, child in zip(
                    [element.text, *(child.tail for child in element)], [*element, ""], strict=True
                ):
                    yield (text or "").strip() if name in ELEMENTS_ONLY else text or ""
                    yield child
            yield after
            if label and name == "sp":
                yield self.reading.mark("")

    def is_aside(self, element: Element, name: str) -> bool:
        """Is this a note or the like, or a part of a play that nobody speaks?"""
        if self.reading.settings.keep_notes:
            return False
        if name.startswith("div"):
            kinds = [re.sub(r"[\W_]", "", attribute(element, key)) for key in ("type", "subtype")]
            if {"translation", "commentary"}.isdisjoint(kinds):
                return any(map(OUTSIDE_THE_WORK.fullmatch, kinds)) or (
                    self.is_play and any(map(OUTSIDE_A_PLAY.fullmatch, kinds))
                )
            return element.find("../{*}div[@type='edition']") is not None
        if self.is_play and name in UNSPOKEN:
            # A letter that is read aloud has its greeting and signature inside the speech.
            return name == "head" or next(element.iterancestors("{*}sp", "SP"), None) is None
        return name in NOTES or (name == "ref" and "note" in attribute(element, "type"))

    def chosen(self, element: Element, name: str) -> list[Element] | None:
        """The one of several alternatives that is read; None if this element offers no choice."""
        if name == "choice":
            return sorted(element, key=lambda child: local_name(child) in UNEDITED)[:1]
        if name == "app" and (element.get("from") or not self.inline_apparatus):
            return []
        if name in ("app", "rdggrp"):
            lemmas = element.findall("{*}lem") + element.findall("{*}rdgGrp/{*}lem")
            readings = [child for child in element if local_name(child) in ("rdg", "rdggrp")]
            return (lemmas + readings)[:1] or None
        if name == "abbr":
            return element.findall("{*}expan")[:1] or None
        if name == "expan" and [local_name(child) for child in element] == ["abbr", "ex"]:
            # Perseus puts the whole word in `ex`; the Guidelines, only the letters to be added.
            short, added = (all_text(child).strip().casefold() for child in element)
            whole = not short.isalpha() or (len(short) > 1 and added.startswith(short[:2]))
            return [element[1]] if whole else None
        return None


def is_part_of_word(gap: Element) -> bool:
    """Does this gap stand for letters, so that any beside it are a fragment?"""
    size = attribute(gap, "extent") + attribute(gap, "unit")
    if "letter" in size or "char" in size:
        return True
    illegible = "illegible" in attribute(gap, "reason") + attribute(gap, "desc")
    return illegible and not WHOLE_WORDS.search(size)


def separators(element: Element, name: str) -> tuple[str, str]:
    """What stands before and after an element's text."""
    if name in INSIDE_WORDS:
        return "", ""
    if name in LINES:
        return LINE, LINE
    if name in PARAGRAPHS:
        return PARAGRAPH, PARAGRAPH
    tail = element.tail or ""
    after = ATTACHED if CLITIC.match(tail) else SPACE
    if name in PHRASES:
        previous = element.getprevious()
        abuts = previous is not None and not previous.tail and local_name(previous) in PHRASES
        return SPACE if abuts else "", after if after == ATTACHED or tail[:1].isupper() else ""
    if name in TOKENS:
        join = element.get("join")
        before = join in ("left", "both") or CLITIC.fullmatch(element.text or "")
        return ATTACHED if before else SPACE, ATTACHED if join in ("right", "both") else SPACE
    return SPACE, after
