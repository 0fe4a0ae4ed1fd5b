"""What is spoken in a play that has no markup to say so."""

import re
from bisect import bisect
from collections import Counter
from itertools import pairwise

import regex

from bayesattrib.corpus.divisions import ACT, SCENE, SPEAKER, Marks
from bayesattrib.corpus.headings import named_headings

SAMPLE = 10_000  # characters from the middle of a text, which show whether it is a play
LONGEST_MEAN_SPEECH = 600  # characters; in prose, lines that look like labels are far rarer
FEWEST_SPEECHES = 8
SHORTEST_PROLOGUE = 300  # characters; less is its line in the contents or the cast

TITLE = r"(?i:mrs?|ms|dr|st|mme|mlle|m|sr|sra)\."
WORD = r"\p{Lu}[\p{L}\p{M}'’-]{0,20}+"
NAME = rf"(?:{TITLE} |\d\.? ?)?(?!{TITLE}){WORD}(?: (?:{TITLE} |\p{{Ll}}{{1,3}} )?{WORD}){{0,3}}"
# A name that opens a line: before a stop, a colon or a direction, or in capitals and alone.
LABEL = regex.compile(
    rf"^[ \t]*+[_*]*+(?P<name>{NAME})[_*]*+(?:"
    r"(?:\.|[ \u00a0]?:|(?<=\p{Lu}{2}), [^\n.]{1,60}\.$)[_*]*+(?:[ \t]*[-–—]+)?(?=[\s(\[])"
    r"|(?=[ \t]*[(\[])"
    r"|(?<=\p{Lu}{2})(?=[ \t]*$|\t))",
    regex.MULTILINE,
)
HEADING = regex.compile(
    r"^[ \t_*]*+(?:(?:THE )?\p{Lu}+ (?:ACT|SCENE|AKT|AUFZUG|AUFTRITT|SZENE)\b|(?:ACT[EOU]?S?|ATTO"
    r"|AKT|SC[EÈ]N[EA]|ESCENA|SZENE)\b|(?:Act[eo]?|Atto|Akt|Sc[eè]n[ea]|Escena) [\dIVX]+\b"
    r"|(?:Actus|Sc[oa]?ena) \p{Lu}).*",
    regex.MULTILINE,
)
FIRST_ACT = regex.compile(
    r"^[ \t_*]*+(?=\p{Lu})(?i:(?:act[eo]?|actus|atto|akt) (?:I|1|one|(?:the )?first|premier"
    r"|prim(?:us|ero|o))|(?:the )?first act|erster (?:akt|aufzug))\b(?! \p{Ll})",
    regex.MULTILINE,
)
CAST_LIST = regex.compile(
    r"^[ \t_*]*+(?:dramatis person(?:ae|æ)|(?:the )?(?:persons|characters)(?: (?:of|in) the play"
    r"| represented)?|cast(?: of characters)?|personnages|acteurs|personen|personajes|personaggi)"
    r"[\W_]*$",
    regex.MULTILINE | regex.IGNORECASE,
)
# A bracket that is never closed ends with its paragraph, as printers set an exit.
BRACKETS = re.compile(r"\[(?:[^\[\]]{0,5000}\]|[^\[\]\n]*(?:\n[^\[\]\n]+){0,3}(?=\n\n|\n?\Z))")
PARENTHESES = re.compile(r"\((?:[^()]|\([^()]*\)){0,5000}\)")
DIRECTION_IN_PARENTHESES = re.compile(r"\(_[^()]*\)|^[ \t]*\([^()]*\)\.?[ \t]*$", re.MULTILINE)
# Where a direction stood, with the stop that is its own and not the sentence's.
DIRECTION = re.compile(r"(?:\A|(?<=[.!?]))[\s\0]*\0[ \t]*[.:]|\0")
OPENS_PARENTHESIS = re.compile(r"[ \t]*\(")
ENTRANCE = re.compile(
    r"(?:\A|(?<=\n\n))[ \t_]*(?:Re-)?[Ee]nter\b.*(?:\n.+){0,3}(?=\n\n|\n?\Z)"
    r"|^[ \t_]*(?:(?:Re-e|E)nter (?:the )?[A-Z]|Exeunt\b|Exit\b).*|\b(?:Exeunt|Exit)\.$",
    re.MULTILINE,
)


def spoken_text(text: str, marks: Marks) -> str | None:
    """A play without its cast list, headings, labels and directions; None for any other text."""
    start = max((len(text) - SAMPLE) // 2, 0)
    sample = text[start : start + SAMPLE]
    if not is_dialogue(labels_in(sample), len(sample)):
        return None
    labels = labels_in(text)
    if not is_dialogue(labels, len(text)):
        return None
    # Where they often follow a label, parentheses are this edition's sign for a direction.
    directed = sum(bool(OPENS_PARENTHESIS.match(text, label.end())) for label in labels)
    parentheses = PARENTHESES if 20 * directed >= len(labels) else DIRECTION_IN_PARENTHESES
    opening = play_opening(text, labels)
    labels = [label for label in labels if label.start() >= (opening or 0)]
    stops = [label.start() for label in labels] + [len(text)]
    speeches = [text[label.end() : stop] for label, stop in zip(labels, stops[1:], strict=True)]
    # What follows a heading, before anyone speaks, describes the scene.
    speeches = [HEADING.split(speech, maxsplit=1)[0] for speech in speeches]
    # With nothing to show that it is a play's front matter, what comes first may be narrative.
    narrative = [text[: stops[0]]] if opening is None else []
    undirected = (parentheses.sub("\0", BRACKETS.sub("\0", part)) for part in narrative + speeches)
    signs = [""] * len(narrative) + division_signs(text, labels, marks)
    return "\n\n".join(
        sign + ENTRANCE.sub("", DIRECTION.sub(" ", part)).strip()
        for sign, part in zip(signs, undirected, strict=True)
    )


def division_signs(text: str, labels: list[regex.Match[str]], marks: Marks) -> list[str]:
    """For each speech, the mark of the division that opens with it, if one does."""
    if marks.kind == SPEAKER:
        return [marks.at(label["name"]) for label in labels]
    headings = named_headings(text, marks.kind) if marks.kind in (ACT, SCENE) else []
    starts = [label.start() for label in labels]
    opened = {bisect(starts, place): heading for place, heading in headings}
    return [marks.at(opened[number]) if number in opened else "" for number in range(len(labels))]


def labels_in(text: str) -> list[regex.Match[str]]:
    """The labels of speeches. A name that is not in capitals must recur to be one."""
    found = [label for label in LABEL.finditer(text) if not HEADING.match(text, label.start())]
    uses = Counter(label["name"] for label in found)
    in_capitals = sum(label["name"].isupper() for label in found)
    if 2 * in_capitals > len(found):
        found = [label for label in found if label["name"].isupper()]
    return [
        label
        for label in found
        if uses[name := label["name"]] > 2 or (name.isupper() and len(name) > 2)
    ]


def is_dialogue(labels: list[regex.Match[str]], length: int) -> bool:
    """Do a few speakers take turns all through a text of this length?"""
    names = [label["name"] for label in labels]
    turns = sum(one != other for one, other in pairwise(names))
    return (
        turns >= max(FEWEST_SPEECHES, length / LONGEST_MEAN_SPEECH)
        and 3 * len(set(names)) <= len(names)
        and not all(re.fullmatch("[IVXLC]+", name) for name in names)  # numbered stanzas
    )


def play_opening(text: str, labels: list[regex.Match[str]]) -> int | None:
    """Where the play begins, after its title, contents and cast; None if nothing shows that."""
    front = len(text) // 3
    if acts := [found.start() for found in FIRST_ACT.finditer(text, 0, front)]:
        prologues = [
            label.start()
            for label, following in pairwise(labels)
            if label.start() < acts[-1]
            and label["name"].casefold().removeprefix("the ") in ("prologue", "induction", "chorus")
            and following.start() - label.end() > SHORTEST_PROLOGUE
        ]
        return min([*prologues, acts[-1]])
    if heading := CAST_LIST.search(text, 0, front) or HEADING.search(text, 0, labels[0].start()):
        scene = HEADING.search(text, heading.start(), front)
        return (scene or heading).start()
    return None
