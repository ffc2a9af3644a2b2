"""A telling is made of pieces, each of which knows how much it would be missed."""

from typing import NamedTuple

OWN_WORDS = 59
"""The weight of what the GM wrote, which outlasts any fight in which nothing grave happened."""


class Piece(NamedTuple):
    text: str
    weight: float
    """On the scale of a moment's."""
    opens_a_fight: bool = False


class Section(NamedTuple):
    key: str
    title: str
    paragraphs: list[list[Piece]]
    joint: str = " "
    """Between the pieces of a paragraph."""

    @property
    def items(self) -> list[str]:
        return [self.joint.join(piece.text for piece in each) for each in self.paragraphs if each]
