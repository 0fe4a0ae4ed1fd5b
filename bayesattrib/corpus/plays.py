"""What is spoken in a play that has no markup to say so."""

import re
from collections import Counter
from itertools import pairwise

import regex

SAMPLE = 10_000  # characters from the middle of a text, which show whether it is a play
LONGEST_MEAN_SPEECH = 600  # characters; in prose, lines that look like labels are far rarer
FEWEST_SPEECHES = 8

TITLE = r"(?i:mrs?|ms|dr|st|mme|mlle|m|sr|sra)\."
WORD = r"\p{Lu}[\p{L}\p{M}'’-]{0,20}+"
NAME = rf"(?:{TITLE} |\d\.? ?)?(?!{TITLE}){WORD}(?: (?:{TITLE} |\p{{Ll}}{{1,3}} )?{WORD}){{0,3}}"
# A name that opens a line: before a stop, a colon or a direction, or in capitals and alone.
LABEL = regex.compile(
    rf"^[ \t]*+[_*]*+(?P<name>{NAME})[_*]*+(?:(?:[.:]|(?<=\p{{Lu}}{{2}}), [^\n.]{{1,60}}\.$)[_*]*+"
    r"(?:[ \t]*[-–—]+)?(?=\s|[(\[])|(?=[ \t]*[(\[])|(?<=\p{Lu}{2})(?=[ \t]*$|\t))",
    regex.MULTILINE,
)
HEADING = regex.compile(
    r"^[ \t_*]*+(?:(?:THE )?\p{Lu}+ (?:ACT|SCENE|AKT|AUFZUG|AUFTRITT|SZENE)\b|(?:ACT[EOU]?S?|ATTO"
    r"|AKT|SC[EÈ]N[EA]|ESCENA|SZENE)\b|(?:Act[eo]?|Atto|Akt|Sc[eè]n[ea]|Escena) [\dIVX]+\b"
    r"|(?:Actus|Sc[oa]?ena) \p{Lu}).*",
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
OPENS_PARENTHESIS = re.compile(r"[ \t]*\(")
ENTRANCE = re.compile(
    r"(?:\A|(?<=\n\n))[ \t_]*(?:Re-)?[Ee]nter\b.*(?:\n.+){0,3}(?=\n\n)"
    r"|^[ \t_]*(?:(?:Re-e|E)nter [A-Z]|Exeunt\b|Exit\b).*|\b(?:Exeunt|Exit)\.$",
    re.MULTILINE,
)


def spoken_text(text: str) -> str | None:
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
    speeches = [
        text[label.end() : stop]
        for label, stop in zip(labels, [*(x.start() for x in labels[1:]), len(text)], strict=True)
    ]
    # What follows a heading, before anyone speaks, describes the scene.
    scenes = [HEADING.split(speech, maxsplit=1)[0] for speech in speeches]
    first = first_speech(text, labels)
    spoken = "\n\n".join(scenes[first:])
    return ENTRANCE.sub("", parentheses.sub(" ", BRACKETS.sub(" ", spoken)))


def labels_in(text: str) -> list[regex.Match[str]]:
    """The labels of speeches. A name that is not in capitals must recur to be one."""
    found = [label for label in LABEL.finditer(text) if not HEADING.match(label[0])]
    uses = Counter(label["name"] for label in found)
    in_capitals = sum(label["name"].isupper() for label in found)
    if 2 * in_capitals > len(found):
        return [label for label in found if label["name"].isupper() and is_name(label, uses)]
    return [label for label in found if uses[label["name"]] > 2]


def is_name(label: regex.Match[str], uses: Counter[str]) -> bool:
    """Is this label in capitals more than a stray `I.` or `O.`?"""
    return len(label["name"]) > 1 or uses[label["name"]] > 2


def is_dialogue(labels: list[regex.Match[str]], length: int) -> bool:
    """Do a few speakers take turns all through a text of this length?"""
    names = [label["name"] for label in labels]
    turns = sum(one != other for one, other in pairwise(names))
    return (
        turns >= max(FEWEST_SPEECHES, length / LONGEST_MEAN_SPEECH)
        and 3 * len(set(names)) <= len(names)
        and not all(re.fullmatch("[IVXLC]+", name) for name in names)  # numbered stanzas
    )


def first_speech(text: str, labels: list[regex.Match[str]]) -> int:
    """Which label opens the play, after those that are a title or the names in a cast list."""
    opening = len(text) // 4
    cast = CAST_LIST.search(text, 0, opening)
    heading = cast and HEADING.search(text, cast.end(), opening + cast.end())
    uses = Counter(label["name"] for label in labels)
    return next(
        place
        for place, label in enumerate(labels)
        if label.start() >= (heading.start() if heading else 0) and uses[label["name"]] > 1
    )
