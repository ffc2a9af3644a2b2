"""Finds the book's monsters in the prose of a keyed room, with their numbers."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from ledger.kernel.refusal import Refusal
from ledger.model.book import Encounter
from ledger.model.words import normalize, singular
from ledger.readers.words.counts import COUNT, COUNT_BEFORE_A_NAME, in_digits
from ledger.readers.words.matching import same_word
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.values import DASHES

COUNT_AFTER = re.compile(rf"(?i) ?(?:\((?:[x×] ?)?({COUNT})\)|\b[x×] ?({COUNT})\b)")
NO_PART_OF_A_NAME = re.compile(r"(?i)(?:an?|the|and|by|with|is|are|in|on|at|here|who|that|which)")
MOST_WORDS_IN_A_NAME = 4
_HIT_POINTS = re.compile(r"(?i) ?\((?:hps?:? ?([0-9, ]+)|([0-9, ]+?) ?hps?)(?: each)?\)")
_WORDS = re.compile(r"[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,4}")
_BEFORE_THOSE_PRESENT = re.compile(r"(?i)(?:^|[.!?:] |\bthere (?:is|are) |\bhere (?:is|are) )$")
_WHAT_SEVERAL_DO = ("attack", "guard", "hide", "live", "lurk", "nest", "rest", "sit", "sleep", "stand", "wait")


def encounters_in(
    text: str, monsters: Collection[str], has_stat_lines: bool, planned: list[str], notes: list[str]
) -> Iterator[Encounter]:
    """Yield the book's monsters whose number starts a sentence, or is followed by hit points.

    Any other mention may be of a statue or of the next room, so it gets a note. So does one in the description of a
    room that has stat lines, since it may be of the same monsters.
    """
    text, end_of_last = text.translate(DASHES), None
    for start, end, name, count in _mentions(text, monsters):
        hit_points = _HIT_POINTS.match(text, end)
        alone = text[end : end + 1] in ("", ".")
        listed = end_of_last is not None and text[end_of_last:start].strip(" ,") in ("", "and", "with", "led by")
        leads = _BEFORE_THOSE_PRESENT.search(text[:start]) and (alone or not has_stat_lines)
        # The "a" of "a few orcs" is no count.
        is_uncounted = count == "1" and name != singular(name) and not same_word(name, monsters)
        present = (listed or leads) and not is_uncounted and not _only_describes(name, count, text[end:])
        if hit_points or (present and not by_whole_name(name, planned)):
            yield from _book_encounters(name, count, hit_points)
            planned.append(name)
            end_of_last = hit_points.end() if hit_points else end
        elif not any(normalize(singular(name)) in normalize(each) for each in planned):
            notes.append(f'"{text[start:end]}" is kept only as text. If they are there, add them with `plan`.')


def _only_describes(name: str, count: str, after: str) -> bool:
    """Return True if the name may describe the next word, as in "3 goblin skulls" or "a goblin skull"."""
    following = re.match(r" ([^\W\d]+)", after)
    if not following or name != singular(name) or NO_PART_OF_A_NAME.fullmatch(following[1]):
        return False
    return following[1] not in _WHAT_SEVERAL_DO and following[1].endswith("s") != (count == "1")


def counted_monsters(text: str, monsters: Collection[str]) -> list[tuple[int, int]]:
    """Return where each of the book's monsters that has a count starts and ends."""
    return [(start, end) for start, end, _, _ in _mentions(text, monsters)]


def _mentions(text: str, monsters: Collection[str]) -> list[tuple[int, int, str, str]]:
    """Return where each "3 ghouls" or "ghouls (3)" starts and ends, with its name and its number."""
    found = []
    for counted in COUNT_BEFORE_A_NAME.finditer(text):
        if named := monster_at_start(text[counted.end() :], monsters):
            found.append((counted.start(), counted.end() + named[1], named[0], in_digits(counted[1])))
    for after in COUNT_AFTER.finditer(text):
        words = text[: after.start()].split(" ")[-MOST_WORDS_IN_A_NAME:]
        names = (" ".join(words[at:]) for at in range(len(words)))
        if name := next((each for each in names if by_whole_name(each, monsters)), None):
            found.append((after.start() - len(name), after.end(), name, in_digits(after[1] or after[2])))
    return sorted(found)


def monster_at_start(text: str, monsters: Collection[str]) -> tuple[str, int] | None:
    """Return the book's monster that the text starts with, perhaps after one word such as "hungry", and its end."""
    words = found[0].split(" ") if (found := _WORDS.match(text)) else []
    for start in (0, 1):
        for end in range(len(words), start, -1):
            name = " ".join(words[start:end])
            if by_whole_name(name, monsters) and not (start and NO_PART_OF_A_NAME.fullmatch(words[0])):
                return (name, len(" ".join(words[:end])))
    return None


def _book_encounters(name: str, count: str, hit_points: re.Match[str] | None) -> Iterator[Encounter]:
    each_hp = re.findall("[0-9]+", hit_points[0]) if hit_points else []
    if len(each_hp) < 2:
        yield Encounter(name, options=(*count_option(count), *(("hp", hp) for hp in each_hp)))
        return
    if count != str(len(each_hp)):
        raise Refusal(f"There are {count} {name}, but hit points for {len(each_hp)}.", "Give one figure for each.")
    for hp, alike in groupby(each_hp):
        yield Encounter(name, options=(*count_option(str(len([*alike]))), ("hp", hp)))


def count_option(count: str | None) -> tuple[tuple[str, str], ...]:
    """Return the `count` option of an encounter, which one monster alone does without."""
    return () if count in (None, "1") else (("count", str(count)),)
