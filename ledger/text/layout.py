"""Lines and tables, laid out for a width."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ledger.text.lines import INDENT, Line, fitted, printable
from ledger.text.tables import Table, cell_text

Block: TypeAlias = Line | Table
_SCREEN = 80
_UNBOUNDED = 1000


def laid_out(blocks: Iterable[Block], width: int | None = None) -> Iterator[Line]:
    """Yield the blocks as lines. With no width, a table is as wide as it needs, and clipped lines fit 80 columns."""
    for block in blocks:
        if isinstance(block, Table):
            yield from _aligned(block, width or _UNBOUNDED)
        elif block.clipped:
            room = (width or _SCREEN) - len(INDENT) * block.depth
            yield block._replace(text=fitted(printable(block.text), room, pad=False))
        else:
            yield block


def _aligned(table: Table, width: int) -> list[Line]:
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=None, pad_edge=False, padding=(0, 1))
    for at, column in enumerate(table.columns):
        cells = [row[at] for row in table.rows if row[at] is not None]
        numeric = all(not isinstance(cell, str) or cell[:1].isdigit() for cell in cells)
        grid.add_column(Text(printable(column)), justify="right" if numeric else "left", overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell_text(cell))) for cell in row))
    console = Console(width=width, color_system=None)
    rows = ["".join(piece.text for piece in row).rstrip() for row in console.render_lines(grid, pad=False)]
    return [Line(row, "plain" if at else "heading") for at, row in enumerate(rows)]
