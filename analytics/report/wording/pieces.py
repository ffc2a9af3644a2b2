"""Defines the pieces that a recap is made of. Each has a weight, and the lightest are left out first."""

from typing import NamedTuple

OWN_WORDS = 59
"""This is the weight of what the GM wrote, which outweighs any fight in which nothing grave happened."""


class Piece(NamedTuple):
    """A sentence or a phrase that can be kept or left out by itself."""

    text: str
    weight: float
    """How much it matters, on the same scale as a moment's weight."""
    opens_a_fight: bool = False


class RecapSection(NamedTuple):
    """One titled part of a recap."""

    key: str
    title: str
    paragraphs: list[list[Piece]]
    joint: str = " "
    """The text that goes between the pieces of a paragraph."""

    @property
    def items(self) -> list[str]:
        """Return the text of each paragraph that is not empty."""
        return [self.joint.join(piece.text for piece in each) for each in self.paragraphs if each]
