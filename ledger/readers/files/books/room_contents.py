"""Reads a keyed room: its stat lines and the book's monsters become encounters, and all the rest becomes its notes."""

import re
import textwrap
from collections.abc import Collection
from contextlib import suppress

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter, Room
from ledger.model.words import singular
from ledger.readers.files.books import pasted_blocks
from ledger.readers.files.books.found import RoomAtLine
from ledger.readers.files.books.paragraphs import paragraphs_of
from ledger.readers.files.books.room_mentions import (
    COUNT_AFTER,
    MOST_WORDS_IN_A_NAME,
    NO_PART_OF_A_NAME,
    count_option,
    encounters_in,
    monster_at_start,
)
from ledger.readers.stat_lines import labels
from ledger.readers.stat_lines.reading import read_stat_block
from ledger.readers.words.brackets import brackets
from ledger.readers.words.counts import COUNT_BEFORE_A_NAME, in_digits
from ledger.readers.words.values import DASHES

_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)[.!?] (?=[A-Z0-9])")


def read(room: RoomAtLine, monsters: Collection[str], notes: list[str]) -> Room:
    """Return the room, with its encounters as they would be typed. `monsters` names those in the book."""
    encounters: list[Encounter] = []
    prose: list[str] = []
    for paragraph in paragraphs_of(room.lines):
        limits.at_most(limits.LINE, len(paragraph), "characters in a paragraph")
        text, found = _with_stat_lines(paragraph, monsters, notes)
        encounters += found
        prose += textwrap.wrap(text, limits.NOTE)
    has_stat_lines = bool(encounters)
    for text in prose:
        encounters += encounters_in(text, monsters, has_stat_lines, [each.name for each in encounters], notes)
    return Room(tuple(encounters), tuple(prose))


def _with_stat_lines(paragraph: str, monsters: Collection[str], notes: list[str]) -> tuple[str, list[Encounter]]:
    """Return the paragraph without its stat lines, and an encounter for each."""
    kept, encounters, rest = "", [], paragraph
    while span := _stat_line(rest):
        start, end = span
        before, stats, rest = rest[:start], rest[start:end], rest[end:]
        in_brackets = before.endswith("(") and rest.startswith(")")
        before = before.rstrip(" \n:;,.(-–—")
        sentence = _SENTENCE_END.split(before)[-1]
        name, count, said_alone = _name_and_count(sentence, monsters)
        encounters.append(_encounter(name, count, stats.strip(" ."), notes))
        if in_brackets and rest.strip(" .)"):
            kept, rest = kept + before, rest[1:]
        else:
            kept += before.removesuffix(sentence) if said_alone and not kept.strip() else f"{before}. "
            rest = rest.lstrip(" .)")
    return " ".join((kept + rest).split()), encounters


def _stat_line(text: str) -> tuple[int, int] | None:
    """Return where the first stat line starts and ends. It has both AC and HD, or one of them and more figures."""
    for figure in pasted_blocks.FIRST_FIGURE.finditer(text):
        start = pasted_blocks.end_of_name(text[: figure.start()])
        inside = [(left + 1, right - 1) for left, right in brackets(text, "(") if left < figure.start() < right]
        stops = (each.start() for each in _SENTENCE_END.finditer(text, figure.end()))
        end = next((at for at in stops if not pasted_blocks.is_labelled(text[at + 2 :])), len(text))
        start, end = inside[0] if inside else (start, end)
        if len({*labels.kinds_in(text[start:end])}) > 1 and labels.gives_ac_or_hd(text[start:end]):
            return start, end
    return None


def _name_and_count(sentence: str, monsters: Collection[str]) -> tuple[str, str | None, bool]:
    """Return the name and the number in the words before a stat line, and True if they say nothing else."""
    sentence = sentence.rpartition(": ")[2].translate(DASHES).strip()
    after = next((each for each in COUNT_AFTER.finditer(sentence) if each.end() == len(sentence)), None)
    text = sentence[: after.start()] if after else sentence
    counts = [] if after else [*COUNT_BEFORE_A_NAME.finditer(text)]
    # In "four orcs sit at a table", the figures are the orcs'.
    counted = next((each for each in reversed(counts) if monster_at_start(text[each.end() :], monsters)), None)
    counted = counted or next((each for each in reversed(counts) if each[1].lower() not in ("a", "an")), None)
    counted = counted or (counts[-1] if counts else None)
    words = text[counted.end() if counted else 0 :].strip(" ,").split()
    if not counted:
        words = words[max((at + 1 for at, word in enumerate(words) if NO_PART_OF_A_NAME.fullmatch(word)), default=0) :]
    ends = (
        at + 1 for at, word in enumerate(words) if counted and in_digits(counted[1]) != "1" and word != singular(word)
    )
    stop = next((at for at, word in enumerate(words) if NO_PART_OF_A_NAME.fullmatch(word)), len(words))
    name = " ".join(words[: min(next(ends, stop), stop)][-MOST_WORDS_IN_A_NAME:]).strip(" ,")
    if not name:
        raise Refusal("A stat line has no name before it.", "Write, say: 3 orcs: AC 6, HD 1")
    count = (after[1] or after[2]) if after else counted[1] if counted else None
    return name, count and in_digits(count), text.endswith(name) and (counted.start() == 0 if counted else text == name)


def _encounter(name: str, count: str | None, stats: str, notes: list[str]) -> Encounter:
    with suppress(Refusal):  # Planning it gives the refusal.
        if count is None and len(each_hp := read_stat_block(stats).hp) > 1:
            count = str(len(each_hp))
    name = name.capitalize() if name.isupper() else name
    if count in (None, "1") and name != singular(name):
        notes.append(f'No number is given for "{name}", so one is planned.')
    return Encounter(name, stats) if count in (None, "1") else Encounter(singular(name), stats, count_option(count))
