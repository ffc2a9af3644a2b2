"""Cuts a text or Markdown file into its monsters' stat blocks, without reading their figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.model import limits
from ledger.model.book import Entry
from ledger.model.words import listed
from ledger.readers.files.books import markdown
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault
from ledger.readers.stat_lines import labels

TAKEN = "\f"
"""Stands for a line that another reader has taken. It ends any stat block above it."""
_PART_OF_A_BLOCK = re.compile(r"(?i)stat(?:s|istics| ?block)|combat|description|special\b.*|abilities|notes?")
_NAME = re.compile(r"[^\W\d][^:;.!?|]{0,79}:?")
FIRST_FIGURE = re.compile(r"(?i)\b(?:A?AC|HD|armou?r class|hit dice)\b[\s:=*_]*[-−–+]?[0-9½¼]|(?<=[:(])\s*like\s")
_LIKE = re.compile(r"(?i)\s*like:?\s+([^,;.\n]+)[,;.\s]*")


@dataclass
class _PastedBlock:
    line: int
    name: str
    lines: list[str] = field(default_factory=list)
    one_line: bool = False
    """True if its name and its figures share a line."""


def read(lines: list[str], name: str, notes: list[str]) -> Iterator[EntryOrFault]:
    """Yield an entry for each stat block, and note the lines that belong to none."""
    cutter = _Cutter()
    for at, line in enumerate(lines):
        if line == TAKEN:
            cutter.close()
        else:
            cutter.take(at + 1, line, next(filter(str.strip, lines[at + 1 : at + 4]), ""))
        limits.at_most(limits.BOOK_ENTRIES, len(cutter.blocks), f"entries in {name}")
    cutter.close()
    if cutter.left_out:
        numbers = listed([str(number) for number in sorted(cutter.left_out)])
        noun = "lines" if len(cutter.left_out) > 1 else "line"
        notes.append(f"Left out of {name}, as no part of a stat block: {noun} {numbers}.")
    for block in cutter.blocks:
        stats = "\n".join(block.lines)
        like = _LIKE.match(stats)
        yield EntryAtLine(
            block.line, Entry("monsters", block.name, stats[like.end() if like else 0 :], like and like[1])
        )


def is_labelled(bare: str) -> bool:
    """Return True if a line with no marks starts as a line of a stat block does."""
    return bool(labels.starts_with_a_label(bare) or labels.kind_of(re.split(r"[:|\t]", bare)[0]) or _LIKE.match(bare))


class _Cutter:
    """Takes a file's lines one at a time, and gathers them into stat blocks."""

    def __init__(self) -> None:
        self.blocks: list[_PastedBlock] = []
        self.left_out: list[int] = []
        self.block: _PastedBlock | None = None
        self.after_gap = True

    def close(self) -> None:
        """End the open block. A name with no figures below it was only a title, and is left out."""
        if self.block and self.block.lines:
            self.blocks.append(self.block)
        elif self.block:
            self.left_out.append(self.block.line)
        self.block = None

    def take(self, number: int, line: str, following: str) -> None:
        """Take the next line. `following` is the first line after it that is not blank."""
        if markdown.RULED.fullmatch(line):
            self.after_gap = True
        else:
            self._take_words(number, line.strip(), markdown.bare(line), markdown.bare(following))
            self.after_gap = False

    def _open(self, block: _PastedBlock) -> None:
        self.close()
        self.block = block

    def _take_words(self, number: int, line: str, bare: str, following: str) -> None:
        block = self.block
        begun = block if block and block.lines else None
        figure = FIRST_FIGURE.search(line)
        if named := re.fullmatch(r"(?i)name\s*[:|\t][\s|]*([^,;]*)[,;]?(.*)", bare):
            self._open(_PastedBlock(number, named[1].strip('" '), [named[2]] if named[2] else []))
        elif markdown.HEADING.match(line) and not figure:
            if not (block and _PART_OF_A_BLOCK.fullmatch(bare)):
                self._open(_PastedBlock(number, bare.rstrip(":")))
        elif is_labelled(bare) or (line[0] == "|" and block):
            again = figure and begun and (self.after_gap or begun.one_line) and _gives_ac_and_hd("\n".join(begun.lines))
            if block is None or (again and FIRST_FIGURE.match(bare)):
                self._open(block := _PastedBlock(number, ""))
            block.lines.append(line)
        elif figure and self._starts_another(line):
            start = end_of_name(line[: figure.start()])
            stats, before = line[start:].strip(), line[:start].rstrip()
            if before.endswith("(") and stats.rstrip(".").endswith(")"):
                stats = stats.rstrip(".")[:-1]
            marks = re.search(r"(?<=\s)[*_]*$", line[:start])
            self._open(
                _PastedBlock(
                    number, markdown.bare(before).rstrip(" :;,.(-–—\t"), [(marks[0] if marks else "") + stats], True
                )
            )
        elif _NAME.fullmatch(bare) and len(bare.split()) < 7 and self._is_a_name(line, following):
            self._open(_PastedBlock(number, bare.rstrip(":")))
        elif begun and begun.one_line and re.match(r"[^:]{1,80}:", bare) and _has_labels(bare.partition(":")[2]):
            self._open(_PastedBlock(number, bare.partition(":")[0], [bare.partition(":")[2]], True))
        elif begun and (markdown.BULLET.match(line) or not (self.after_gap or number - 1 in self.left_out[-1:])):
            begun.lines.append(line)
        else:
            self.left_out.append(number)

    def _starts_another(self, line: str) -> bool:
        """Return True if a line with an AC or HD starts a new monster. Within a block, "curls up: AC 2" does not."""
        block = self.block
        if block and block.lines and not block.one_line and _describes_one_of_them(line):
            return False
        if block is None or _gives_ac_and_hd(line):
            return True
        named = re.match(r"[^:.]{1,80}:", line)
        return bool(named) and (
            block.one_line or not block.lines or (self.after_gap and not markdown.BULLET.match(line))
        )

    def _is_a_name(self, line: str, following: str) -> bool:
        if self.block is None or self.after_gap:
            in_a_list = self.block and self.block.lines and markdown.BULLET.match(line)
            return not in_a_list or bool(FIRST_FIGURE.match(following))
        return bool(FIRST_FIGURE.match(following)) and _gives_ac_and_hd("\n".join(self.block.lines))


def end_of_name(text: str) -> int:
    """Return where the name ends, in the text before the first readable AC or HD.

    In both "hag: hp 5, " and "hag: AC varies, " it ends at the colon.
    """
    if not (colon := re.search(r":[*_]*\s+", text)):
        return len(text)
    rest = markdown.bare(text[colon.end() :])
    labelled = labels.starts_with_a_label(rest) or labels.kind_of(rest.partition(" ")[0]) in ("ac", "aac", "hd")
    return colon.end() if labelled else len(text)


def _describes_one_of_them(line: str) -> bool:
    """Return True for a sentence such as "The chief has AC 3 and HD 6", in which no name heads the figures."""
    return bool(re.search(r"(?i)\b(?:has|have|is|are|with)(?: an?)? (?:A?AC|HD|armou?r class)\b", line))


def _gives_ac_and_hd(text: str) -> bool:
    return len(FIRST_FIGURE.findall(text.replace("|", " "))) > 1


def _has_labels(text: str) -> bool:
    return any(labels.starts_with_a_label(part.strip()) for part in re.split("[,;]", text))
