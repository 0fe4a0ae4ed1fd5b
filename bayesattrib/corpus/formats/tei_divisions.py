"""Which elements of a TEI body open an act, a scene, a chapter or a speech, and their labels."""

import re

from lxml.etree import _Element as Element

from bayesattrib.corpus.divisions import CHAPTER, SPEAKER, short_label
from bayesattrib.corpus.formats.xml import all_text, attribute, local_name
from bayesattrib.corpus.headings import NAMES

DIVISION = re.compile(r"div\d?|section|act|scene")


def opening_elements(body: Element, kind: str | None) -> dict[Element, str]:
    """Each element that opens a division of this kind, with its label."""
    if kind is None:
        return {}
    if kind == SPEAKER:
        return {speech: speaker_of(speech) for speech in body.iter("{*}sp", "SP")}
    divisions = [element for element in body.iter("{*}*") if is_division(element)]
    typed = [e for e in divisions if re.fullmatch(NAMES[kind], type_of(e))]
    if not typed and kind == CHAPTER:
        typed = [element for element in divisions if child_text(element, "head", "title")]
    # A prologue beside the acts, or an act without scenes, is a division too.
    holders = {holder for element in typed for holder in element.iterancestors()}
    return {e: full_label(e) for e in divisions if e.getparent() in holders}


def is_division(element: Element) -> bool:
    """Is this a `div` or the like?"""
    return DIVISION.fullmatch(local_name(element)) is not None


def type_of(division: Element) -> str:
    """What the file calls a division. Perseus has the same type for all, and a subtype."""
    return attribute(division, "subtype") or attribute(division, "type") or local_name(division)


def child_text(element: Element, *names: str) -> str:
    """The text of the first child of such a name, as a label."""
    texts = (all_text(child) for child in element.iterfind("{*}*") if local_name(child) in names)
    return short_label(next(texts, ""))


def own_label(division: Element) -> str:
    """Its heading, which is what a reader would cite; or else its type and number."""
    if heading := child_text(division, "head", "title"):
        return heading
    kind = type_of(division)
    if kind in ("edition", "translation"):
        return ""
    earlier = sum(type_of(other) == kind for other in division.itersiblings("{*}*", preceding=True))
    return f"{kind} {division.get('n') or earlier + 1}"


def full_label(division: Element) -> str:
    """With the labels of the divisions that hold it, as in `ACT II, SCENE I`."""
    nested = [*filter(is_division, division.iterancestors())][::-1]
    return ", ".join(filter(None, map(own_label, [*nested, division])))


def speaker_of(speech: Element) -> str:
    """By `who`, which stays the same where the printed label varies."""
    who = [name.rpartition("#")[2] for name in speech.get("who", "").split()]
    return " and ".join(who) or child_text(speech, "speaker") or "(unnamed)"
