"""Charts as data, for a page to draw."""

from collections.abc import Sequence
from typing import NamedTuple


class Bar(NamedTuple):
    """One bar, with its interval and its expected value if it has them."""

    label: str
    value: float
    text: str
    """The figure in words, so that nothing has to be read off a scale."""
    low: float | None = None
    high: float | None = None
    expected: float | None = None


class Chart(NamedTuple):
    """A bar chart."""

    title: str
    bars: Sequence[Bar]
    top: float | None = None
    """The end of the scale, if that is not the greatest figure. It always starts at 0."""
    upright: bool = False
    """True for vertical bars, which suit many bars with short labels."""

    def share(self, figure: float) -> float:
        """Return how far along the scale a figure lies, from 0 to 1."""
        top = self.top or max(max(bar.value, bar.high or 0, bar.expected or 0) for bar in self.bars)
        return figure / top if top else 0
