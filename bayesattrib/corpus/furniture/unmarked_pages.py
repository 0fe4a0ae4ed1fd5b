"""Furniture in a text whose pages are not marked."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median

from bayesattrib.corpus.furniture.lines import (
    EDGE_LINES,
    FEWEST_PAGES,
    LONGEST_LINE,
    could_be_verse,
    is_numeral,
    is_sentence,
    is_stamp,
    is_titled,
    is_verse,
    page_number,
    runs_on,
    wording,
)

PAGE_LENGTHS = (600, 16_000)  # characters between two uses of a head, which may be two pages apart
PAGE_TOLERANCE = 0.2


def a_page_apart(lines: list[str]) -> set[int]:
    """Furniture where the pages are not marked. No line is blank."""
    starts = [0, *accumulate(map(len, lines))]
    alike: dict[str, list[int]] = defaultdict(list)
    heads = []  # titles with a number, which may be the chapter's title or misread by OCR
    for place, line in enumerate(lines):
        if len(line) <= LONGEST_LINE and ((key := wording(line)) or is_numeral(line)):
            alike[key].append(place)
            if page_number(line) is not None and is_titled(line):
                heads.append(place)
    series = [*alike.values(), in_step(heads, lines)]
    series = [places for places in series if are_a_page_apart(places, starts)]
    if not series:
        return set()
    suspects = {place for places in series for place in places}
    suspects |= {place for place, line in enumerate(lines) if not any(map(str.isalpha, line))}
    found: set[int] = set()
    for places in series:
        if is_furniture(places, lines, suspects):
            found.update(places)
    # Lines that always stand beside furniture, such as the rest of a stamp, belong to it.
    for _ in range(EDGE_LINES):
        for places in series:
            beside = [place for place in places if place - 1 in found or place + 1 in found]
            if 4 * len(beside) >= 3 * len(places) and not is_refrain(places, lines):
                found.update(beside)
    return found


def in_step(places: list[int], lines: list[str]) -> list[int]:
    """Those of these numbered lines whose number is one or two from a neighbour's."""
    numbers = [page_number(lines[place]) or 0 for place in places]
    steps = [0 < later - earlier <= 2 for earlier, later in pairwise(numbers)]
    return [place for i, place in enumerate(places) if any(steps[max(i - 1, 0) : i + 1])]


def are_a_page_apart(places: Sequence[int], starts: list[int]) -> bool:
    """Do most of these lines follow one another at the same distance, which a page could be?"""
    if len(places) < FEWEST_PAGES:
        return False
    distances = [starts[later] - starts[earlier] for earlier, later in pairwise(places)]
    usual = median(distances)
    regular = sum(abs(distance - usual) <= PAGE_TOLERANCE * usual for distance in distances)
    return PAGE_LENGTHS[0] <= usual <= PAGE_LENGTHS[1] and 2 * regular > len(distances)


def is_furniture(places: list[int], lines: list[str], suspects: set[int]) -> bool:
    """Are these lines a stamp, or a page's number, or do they break into sentences?"""
    line = lines[places[0]]
    if is_stamp(line):
        return True
    if is_refrain(places, lines):
        return False
    counts_up = count_up([lines[place] for place in places])
    if counts_up and is_page_label(line):
        return True
    breaks = 0
    for place in places:
        before, after = neighbour(place, -1, suspects), neighbour(place, 1, suspects)
        breaks += before >= 0 and after < len(lines) and runs_on(lines[before], lines[after])
    # A line of the author's that happens to recur runs on itself, from or into its neighbours.
    stands_apart = counts_up or is_titled(line) or is_sentence(line)
    return breaks >= max(2, len(places) / 3) and (stands_apart or len(places) > 2 * FEWEST_PAGES)


def count_up(lines: list[str]) -> bool:
    """Has each of most of these lines a number that is one or two more than one in the last?"""
    numbers = [set(map(int, re.findall(r"\d+", line))) for line in lines]
    steps = sum(
        any({n + 1, n + 2} & later for n in earlier - later) for earlier, later in pairwise(numbers)
    )
    return 2 * steps >= len(lines)


def is_page_label(line: str) -> bool:
    """Is this numbered line a page's, and not a heading such as `Chapter 3` or `Psalm 23`?"""
    named = re.search(r"(?i)\b(?:pages?|p[aá]g(?:ina)?|pg|p|seite|strona|стр)\b", line)
    return bool(named) or (not is_sentence(line) and len(wording(line).split()) > 1)


def is_refrain(places: list[int], lines: list[str]) -> bool:
    """Are these lines of verse, among others?"""
    return could_be_verse(lines[places[0]]) and is_verse(lines[places[0] : places[1]])


def neighbour(place: int, step: int, suspects: set[int]) -> int:
    """The nearest line in one direction that is surely the text's."""
    while place in suspects:
        place += step
    return place
