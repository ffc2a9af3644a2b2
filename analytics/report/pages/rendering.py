"""Fills in a template, so that users' text stays text."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ledger.text
from ledger.text.lines import printable
from ledger.text.tables import cell_text, markdown_safe, markdown_table

if TYPE_CHECKING:
    from jinja2 import Environment

_TEMPLATES = Path(__file__).with_name("templates")
_THEME = Path(ledger.text.__file__).with_name("theme")


def render(template: str | Path, **data: Any) -> str:
    """Render a template from `templates` by name, or one kept elsewhere by path, which may build on those.

    HTML escapes every value. Markdown does so only through the `text` and `rows` filters.
    """
    path = _TEMPLATES / template
    return _environment(path.parent).get_template(path.name).render(data)


@cache
def _environment(folder: Path) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=FileSystemLoader([folder, _TEMPLATES, _THEME]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(text=markdown_safe, rows=markdown_table, cell=cell_text, printable=printable)
    return environment
