"""The tools of the Numbers page. Each is an entry in TOOLS, and its form comes from the grammar."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import inspect

from analytics.statistics.groupings import GROUPINGS
from ledger.app.result import Result
from ledger.app.screen import tool_answers, tool_charts
from ledger.app.screen.buttons import Button
from ledger.core.games import ruleset_of
from ledger.grammar.forms import Field, Form, form_of
from ledger.grammar.parsing import parse_line
from ledger.grammar.requests.trying import Try
from ledger.model.rulebook import Settings
from ledger.model.state import State
from ledger.queries.charts import Chart
from ledger.readers.settings.shapes import shape_of
from ledger.readers.words import splitting
from ledger.text.layout import Block
from ledger.text.lines import Line
from ledger.text.tables import Table

_LATEST = 8
_FLAG = re.compile(r"(?<![\w-])'?--([a-z][a-z-]*)'?")


class Tool(NamedTuple):
    """A command that the Numbers page offers."""

    title: str
    button: str
    fields: Mapping[str, Mapping[str, Any]] = {}
    """Changes to the fields that the grammar gives, by each field's name."""
    at_once: bool = False
    """True if it is quick and needs no answers, so that it runs without being asked."""
    about: str = ""
    """What it is for, if the command's own help is not in a GM's words."""


TOOLS = {
    "stats": Tool(
        "How often",
        "Count",
        {"per": {"kind": "several", "choices": GROUPINGS, "help": ""}},
        at_once=True,
    ),
    "luck": Tool("Luck", "Count", at_once=True),
    "duel": Tool(
        "Duel",
        "Solve",
        {
            "tactic": {
                "help": "Such as Brom=disarm, or damage, or break. Otherwise both play their best.",
                "choices": (),
                "up_front": False,
            },
            "set": {"help": "As if one rule were otherwise.", "up_front": False},
        },
    ),
    "simulate": Tool(
        "Simulate a fight",
        "Simulate",
        {
            "meet": {"help": "A planned room, or monsters, such as 6 orcs, or 2d4 orcs and an ogre."},
            "even": {"help": "Find how many of them make a toss-up."},
            "as-played": {"help": "A past fight, under the rules of its day.", "up_front": False},
            "fight": {"help": "A past fight's cast, as it began. Otherwise those at the table now."},
            "runs": {"choices": ("200", "1000", "5000"), "help": "More are slower, and surer."},
            "tactic": {
                "help": "What a side does with its hits. Best is sensible play, with spells.",
                "up_front": False,
            },
            "set": {"help": "As if one rule were otherwise.", "up_front": False},
        },
    ),
    "balance": Tool(
        "Balance",
        "Solve the field",
        {
            "set": {"help": "As if one rule were otherwise.", "up_front": False},
            "sweep": {
                "help": "Compare several values of one setting. Each takes a minute or two.",
                "choices": ("weight=lighter,heavier", "disarm_target=9,11,13", "break_target=13,16"),
                "up_front": False,
            },
        },
    ),
    "calibrate": Tool(
        "Calibrate breakage",
        "Find the scale",
        {
            "one-in": {"choices": ("20", "50", "100", "200", "500"), "up_front": True},
            "every": {"choices": ("1", "2", "4", "10"), "up_front": True},
        },
        about="Find the setting at which weapons would break by accident as often as you want. Nothing is recorded.",
    ),
}
"""The tools, by their commands."""


class ToolOutput(NamedTuple):
    """A result as the page lays it out, with the request that it answers."""

    request: object
    answer: tool_answers.Answer
    charts: list[Chart]
    blocks: list[Block]
    buttons: list[Button]


def takes_long(line: str) -> bool:
    """Return True if the line is slow enough that it should run as a job."""
    parsed = parse_line(line)
    tool = TOOLS.get(parsed.name)
    return isinstance(parsed.request, Try) or (tool is not None and not tool.at_once)


def form_for(command: str, state: State, line: str = "") -> Form:
    """Return a tool's form, with choices taken from this campaign. If a line is given, it is filled in from that."""
    form, tool = form_of(command, state), TOOLS[command]
    fields = (_with_choices(each, state) for each in form.fields if each.name != "format")
    changed = [each._replace(**tool.fields.get(each.name, {})) for each in fields]
    return form._replace(about=tool.about or form.about, fields=_filled(changed, splitting.words(line)[1:]))


def _filled(fields: list[Field], words: list[str]) -> list[Field]:
    """Return the fields with the values that the words of a line give them."""
    options = {field.prefix: field for field in fields if field.prefix}
    arguments = (field for field in fields if not field.prefix)
    values, rest = {}, (word for word in words if word != "--")
    for word in rest:
        if word in options:
            values[options[word].name] = "yes" if options[word].kind == "switch" else next(rest, "")
        elif argument := next(arguments, None):
            values[argument.name] = word
    return [field._replace(value=values.get(field.name, field.value)) for field in fields]


def without_flags(text: str) -> str:
    """Reword what a command says for someone at its form, where --as-played is the field “As played”."""
    return _FLAG.sub(lambda flag: f"“{flag[1].replace('-', ' ').capitalize()}”", text)


def _with_choices(field: Field, state: State) -> Field:
    choices: Iterable[object]
    match field.name:
        case "session" | "fight":
            choices = range(1, getattr(state, field.name).number + 1)[-_LATEST:]
        case "meet":
            choices = (title for title, room in state.rooms.items() if room.encounters)
        case "who":
            choices = [*sorted({one.sheet.player for one in state.everyone if one.sheet.player}), "GM"]
        case "tactic":
            sides = dict.fromkeys(one.side for one in state.on_stage.values())
            choices = (f"{side}={tactic}" for side in sides for tactic in ("damage", "disarm", "break", "best"))
        case "set":
            choices = _other_settings(state)
        case _:
            return field
    return field._replace(kind="text", choices=tuple(map(str, choices)))


def _other_settings(state: State) -> Iterator[str]:
    """Yield KEY=VALUE for every change of one setting that needs no number."""
    if (settings := ruleset_of(state.rules).settings()) is None:
        return
    for setting in shape_of(Settings).fields:
        today = getattr(settings, setting.name)
        if isinstance(today, bool):
            yield f"{setting.encode_name}={'off' if today else 'on'}"
        elif isinstance(setting.type, inspect.LiteralType):
            yield from (f"{setting.encode_name}={value}" for value in setting.type.values if value != today)


def shown(line: str, result: Result, at_a_form: bool = False) -> ToolOutput:
    """Return what a page shows of a line's result. A command that is not a tool has only its blocks."""
    request = parse_line(line).request
    answer, detail = tool_answers.answer_and_detail(request, result)
    if at_a_form:
        detail = [each._replace(text=without_flags(each.text)) if isinstance(each, Line) else each for each in detail]
    more = [*tool_charts.charts_of(request, result.data)]
    return ToolOutput(
        request,
        answer,
        [each for each in more if isinstance(each, Chart) and each.bars],
        [*(each for each in more if isinstance(each, Table)), *map(_without_bars, detail)],
        [each for each in more if isinstance(each, Button)],
    )


def _without_bars(block: Block) -> Block:
    """Drop the bars that a table draws for the terminal, and turn the rest of it on its side."""
    if isinstance(block, Table) and block.has_bars:
        labels, *figures = zip(*(row[:-1] for row in (block.columns, *block.rows)), strict=True)
        return Table([*map(str, labels)], figures)
    return block
