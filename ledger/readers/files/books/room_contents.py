"""Finds the monsters in the text of a keyed room, with their numbers. All the rest becomes the room's notes."""

import re
import textwrap
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby

from ledger.dice.notation import ROLL_PATTERN
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter, Room
from ledger.model.words import normalize, singular
from ledger.readers.files.books import markdown, pasted_blocks
from ledger.readers.files.books.found import RoomAtLine
from ledger.readers.stat_lines import labels
from ledger.readers.stat_lines.passages import brackets
from ledger.readers.stat_lines.reading import read_stat_block
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.values import DASHES

_STARS_OF_HD = re.compile(r"(?i)\b(?:HD|hit dice):? ?[0-9][-+/0-9 ]{0,6}\*{1,4}(?=[\s,;.)(]|$)|(?<=[0-9])\*(?![\w*])")
"""These count special abilities, and are no emphasis."""
_IN_WORDS = (
    "one two three four five six seven eight nine ten"
    " eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_IN_WORDS.split(), 1)} | {
    "a pair of": 2,
    "a dozen": 12,
    "an": 1,
    "a": 1,
}
_COUNT = rf"{ROLL_PATTERN}|[1-9][0-9]{{0,2}}|{'|'.join(_NUMBERS)}"
_COUNTED = re.compile(rf"(?i)(?<![\w'’/+-])({_COUNT})(?: ?[x×])? (?=[^\W\d])")
_COUNT_AFTER = re.compile(rf"(?i) ?(?:\((?:[x×] ?)?({_COUNT})\)|\b[x×] ?({_COUNT})\b)")
_HIT_POINTS = re.compile(r"(?i) ?\((?:hps?:? ?([0-9, ]+)|([0-9, ]+?) ?hps?)(?: each)?\)")
_WORDS = re.compile(r"[^\W\d][\w'’-]*(?: [^\W\d][\w'’-]*){0,4}")
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)[.!?] (?=[A-Z0-9])")
_NO_PART_OF_A_NAME = re.compile(r"(?i)(?:an?|the|and|by|with|is|are|in|on|at|here|who|that|which)")
_BEFORE_THOSE_PRESENT = re.compile(r"(?i)(?:^|[.!?:] |\bthere (?:is|are) |\bhere (?:is|are) )$")
_WHAT_SEVERAL_DO = ("attack", "guard", "hide", "live", "lurk", "nest", "rest", "sit", "sleep", "stand", "wait")
_MOST_WORDS_IN_A_NAME = 4


def read(room: RoomAtLine, monsters: Collection[str], notes: list[str]) -> Room:
    """Return the room, with its encounters as they would be typed. `monsters` names those in the book."""
    encounters: list[Encounter] = []
    prose: list[str] = []
    for paragraph in _paragraphs(room.lines):
        limits.at_most(limits.LINE, len(paragraph), "characters in a paragraph")
        text, found = _with_stat_lines(paragraph, monsters, notes)
        encounters += found
        prose += textwrap.wrap(text, limits.NOTE)
    statted = bool(encounters)
    for text in prose:
        encounters += _from_the_book(text, monsters, statted, [each.name for each in encounters], notes)
    return Room(tuple(encounters), tuple(prose))


def _paragraphs(lines: tuple[str, ...]) -> list[str]:
    """Mend the lines that the page broke. A stat block of several lines joins the name above it."""
    paragraphs: list[str] = []
    after_gap = True
    for line in lines:
        text = markdown.unmarked(
            re.sub(r"^\s*[-*+•▶] ", "", _STARS_OF_HD.sub(lambda hd: hd[0].replace("*", "∗"), line))
        )
        text = " ".join(text.replace("∗", "*").replace("|", " ").split())
        last = paragraphs[-1] if paragraphs else ""
        if not text.strip("-:= "):
            after_gap = after_gap or "|" not in line
            continue
        in_a_block = not after_gap and labels.gives_ac_or_hd(last) and pasted_blocks.is_labelled(text)
        unfinished = last.count("(") > last.count(")") or re.search(r"(?:[,;/+]|\b(?:or|and))$", last)
        wrapped = re.search(r"[^.!?:)]$", last) and not markdown.BULLET.match(line) and not markdown.HEADING.match(line)
        if last and not after_gap and (unfinished or (wrapped and _carries_on(last, text))):
            paragraphs[-1] += f" {text}"
        elif last and (in_a_block or (pasted_blocks.FIRST_FIGURE.match(text) and not labels.gives_ac_or_hd(last))):
            paragraphs[-1] += f"\n{text}"
        else:
            paragraphs.append(text)
        after_gap = False
    return paragraphs


def _carries_on(last: str, text: str) -> bool:
    """Return True if a line continues the one before it, which has no full stop."""
    if text[0] == "(" or labels.kind_of(last.split()[-1]):
        return not pasted_blocks.FIRST_FIGURE.match(text)
    if labels.gives_ac_or_hd(last):
        return text[0].islower() and not pasted_blocks.is_labelled(text) and not labels.gives_ac_or_hd(text)
    return not pasted_blocks.FIRST_FIGURE.match(text) and (text[0].islower() or len(last.split()) > 5)


# Monsters with stat lines


def _with_stat_lines(paragraph: str, monsters: Collection[str], notes: list[str]) -> tuple[str, list[Encounter]]:
    """Return the paragraph without its stat lines, and an encounter for each."""
    kept, encounters, rest = "", [], paragraph
    while span := _stat_line(rest):
        start, end = span
        before, stats, rest = rest[:start], rest[start:end], rest[end:]
        in_brackets = before.endswith("(") and rest.startswith(")")
        before = before.rstrip(" \n:;,.(-–—")
        sentence = _SENTENCE_END.split(before)[-1]
        name, count, said_alone = _who(sentence, monsters)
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


def _who(sentence: str, monsters: Collection[str]) -> tuple[str, str | None, bool]:
    """Return the name and the number in the words before a stat line, and True if they say nothing else."""
    sentence = sentence.rpartition(": ")[2].translate(DASHES).strip()
    after = next((each for each in _COUNT_AFTER.finditer(sentence) if each.end() == len(sentence)), None)
    text = sentence[: after.start()] if after else sentence
    counts = [] if after else [*_COUNTED.finditer(text)]
    # In "four orcs sit at a table", the figures are the orcs'.
    counted = next((each for each in reversed(counts) if _book_name(text[each.end() :], monsters)), None)
    counted = counted or next((each for each in reversed(counts) if each[1].lower() not in ("a", "an")), None)
    counted = counted or (counts[-1] if counts else None)
    words = text[counted.end() if counted else 0 :].strip(" ,").split()
    if not counted:
        words = words[max((at + 1 for at, word in enumerate(words) if _NO_PART_OF_A_NAME.fullmatch(word)), default=0) :]
    ends = (
        at + 1 for at, word in enumerate(words) if counted and _figure(counted[1]) != "1" and word != singular(word)
    )
    stop = next((at for at, word in enumerate(words) if _NO_PART_OF_A_NAME.fullmatch(word)), len(words))
    name = " ".join(words[: min(next(ends, stop), stop)][-_MOST_WORDS_IN_A_NAME:]).strip(" ,")
    if not name:
        raise Refusal("A stat line has no name before it.", "Write, say: 3 orcs: AC 6, HD 1")
    count = (after[1] or after[2]) if after else counted[1] if counted else None
    return name, count and _figure(count), text.endswith(name) and (counted.start() == 0 if counted else text == name)


def _figure(count: str) -> str:
    return str(_NUMBERS.get(count.lower(), count))


def _encounter(name: str, count: str | None, stats: str, notes: list[str]) -> Encounter:
    with suppress(Refusal):  # Planning it gives the refusal.
        if count is None and len(each_hp := read_stat_block(stats).hp) > 1:
            count = str(len(each_hp))
    name = name.capitalize() if name.isupper() else name
    if count is None and name != singular(name):
        notes.append(f'No number is given for "{name}", so one is planned.')
    return Encounter(name, stats) if count in (None, "1") else Encounter(singular(name), stats, _counting(count))


def _counting(count: str | None) -> tuple[tuple[str, str], ...]:
    return () if count in (None, "1") else (("count", str(count)),)


# Monsters from the book


def _from_the_book(
    text: str, monsters: Collection[str], statted: bool, planned: list[str], notes: list[str]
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
        leads = _BEFORE_THOSE_PRESENT.search(text[:start]) and (alone or not statted)
        present = (listed or leads) and not _only_describes(name, count, text[end:])
        if hit_points or (present and not by_whole_name(name, planned)):
            yield from _book_encounters(name, count, hit_points)
            planned.append(name)
            end_of_last = hit_points.end() if hit_points else end
        elif not any(normalize(singular(name)) in normalize(each) for each in planned):
            notes.append(f'"{text[start:end]}" is kept only as text. If they are there, add them with `plan`.')


def _only_describes(name: str, count: str, after: str) -> bool:
    """Return True if the name may describe the next word, as in "3 goblin skulls" or "a goblin skull"."""
    following = re.match(r" ([^\W\d]+)", after)
    if not following or name != singular(name) or _NO_PART_OF_A_NAME.fullmatch(following[1]):
        return False
    return following[1] not in _WHAT_SEVERAL_DO and following[1].endswith("s") != (count == "1")


def with_count_in_figures(text: str) -> str:
    """Return the text with any count that starts it in figures, so that "two ghouls" is "2 ghouls"."""
    counted = _COUNTED.match(text)
    return f"{_figure(counted[1])} {text[counted.end() :]}" if counted else text


def counted_monsters(text: str, monsters: Collection[str]) -> list[tuple[int, int]]:
    """Return where each of the book's monsters that has a count starts and ends."""
    return [(start, end) for start, end, _, _ in _mentions(text, monsters)]


def _mentions(text: str, monsters: Collection[str]) -> list[tuple[int, int, str, str]]:
    """Return where each "3 ghouls" or "ghouls (3)" starts and ends, with its name and its number."""
    found = []
    for counted in _COUNTED.finditer(text):
        if named := _book_name(text[counted.end() :], monsters):
            found.append((counted.start(), counted.end() + named[1], named[0], _figure(counted[1])))
    for after in _COUNT_AFTER.finditer(text):
        words = text[: after.start()].split(" ")[-_MOST_WORDS_IN_A_NAME:]
        names = (" ".join(words[at:]) for at in range(len(words)))
        if name := next((each for each in names if by_whole_name(each, monsters)), None):
            found.append((after.start() - len(name), after.end(), name, _figure(after[1] or after[2])))
    return sorted(found)


def _book_name(text: str, monsters: Collection[str]) -> tuple[str, int] | None:
    """Return the book's monster that the text starts with, perhaps after one word such as "hungry", and its end."""
    words = found[0].split(" ") if (found := _WORDS.match(text)) else []
    for start in (0, 1):
        for end in range(len(words), start, -1):
            name = " ".join(words[start:end])
            if by_whole_name(name, monsters) and not (start and _NO_PART_OF_A_NAME.fullmatch(words[0])):
                return (name, len(" ".join(words[:end])))
    return None


def _book_encounters(name: str, count: str, hit_points: re.Match[str] | None) -> Iterator[Encounter]:
    each_hp = re.findall("[0-9]+", hit_points[0]) if hit_points else []
    if len(each_hp) < 2:
        yield Encounter(name, options=(*_counting(count), *(("hp", hp) for hp in each_hp)))
        return
    if count != str(len(each_hp)):
        raise Refusal(f"There are {count} {name}, but hit points for {len(each_hp)}.", "Give one figure for each.")
    for hp, alike in groupby(each_hp):
        yield Encounter(name, options=(*_counting(str(len([*alike]))), ("hp", hp)))
