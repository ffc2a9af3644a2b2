"""Renders the templates. Everything that goes into one is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from ledger.app.screen.disputes import can_be_amended
from ledger.grammar.plain_words import cause_for_the_screen, for_the_screen
from ledger.kernel.refusal import Forbidden
from ledger.model import limits
from ledger.text.lines import printable, roster
from ledger.text.tables import Table, cell_text

TEMPLATES = Environment(
    loader=PackageLoader("ledger.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals["limits"] = limits
TEMPLATES.filters |= {"printable": printable, "cell": cell_text, "roster": roster}
TEMPLATES.filters |= {"plain_hint": for_the_screen, "plain_cause": cause_for_the_screen}
TEMPLATES.tests["amendable"] = can_be_amended
TEMPLATES.tests["forcible"] = lambda refusal: isinstance(refusal, Forbidden)
TEMPLATES.tests["table"] = lambda block: isinstance(block, Table)


def html(template: str, **data: Any) -> str:
    """Render a template. Characters that UTF-8 cannot encode, as in some files' names, are replaced."""
    return TEMPLATES.get_template(template).render(data).encode(errors="replace").decode()


def page(template: str, status: int = 200, **data: Any) -> HTMLResponse:
    return HTMLResponse(html(template, **data), status)
