"""Defines the chronicle as it is worded but not yet laid out. It is plain text, and each form does its own escaping."""

from collections.abc import Sequence
from typing import NamedTuple


class LabeledText(NamedTuple):
    """A short text with a label before it."""

    label: str
    text: str


class BookSection(NamedTuple):
    """A chapter, or a part of one. Its fields are laid out in this order, and empty ones are left out."""

    title: str
    byline: str = ""
    figures: Sequence[LabeledText] = ()
    """Numbers to be taken in at a glance."""
    paragraphs: Sequence[str] = ()
    entries: Sequence[LabeledText] = ()
    items: Sequence[str] = ()
    footnote: str = ""
    sections: Sequence["BookSection"] = ()
    own_page: bool = False
    indexed: bool = False
    """If True, the table of contents lists its subsections."""
    short_title: str = ""
    """The title to use in the table of contents."""


class Book(NamedTuple):
    """The whole chronicle."""

    cover: BookSection
    chapters: Sequence[BookSection]
    receipt: str
    for_gm: bool
