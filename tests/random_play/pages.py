"""Reading a page's HTML, and filling in its forms as a browser would."""

import json
from html.parser import HTMLParser
from urllib.parse import urlencode

from ledger.readers.words.splitting import line_of
from tests.random_play import values

_NEVER_CLOSED = {"input", "img", "meta", "link", "br", "hr", "col", "wbr"}
_INPUTS = ("input", "textarea", "select")


class Element(dict):
    """An HTML element: a dict of its attributes, with its tag, its text and all that is inside it."""

    def __init__(self, tag, attributes):
        super().__init__((name, value or "") for name, value in attributes)
        self.tag, self.text, self.inside = tag, "", []

    def all(self, *tags):
        return [each for each in self.inside if each.tag in tags]

    def having(self, attribute):
        return [each for each in self.inside if attribute in each]

    def json(self, attribute):
        return json.loads(self.get(attribute, "{}"))

    def values_of(self, *attributes):
        return [each[name] for each in self.inside for name in attributes if name in each]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page", [])]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, attrs)
        for outer in self.open:
            outer.inside.append(element)
        if tag not in _NEVER_CLOSED:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _NEVER_CLOSED:
            # An <option> need not be closed.
            while tag != "option" and self.open[-1].tag == "option":
                self.open.pop()
            assert self.open.pop().tag == tag, f"</{tag}> closes something else: is a name unescaped?"

    def handle_data(self, data):
        self.open[-1].text += data


def read(html):
    reader = _Reader()
    reader.feed(html)
    return reader.open[0]


def filled_line(game, form):
    """Return the line that scripts/forms.js makes of a form, with every argument and a few options filled in."""
    words, options = [], []
    for field in form.having("data-prefix"):
        prefix = field["data-prefix"]
        is_required = any("required" in each for each in field.all(*_INPUTS))
        if prefix and not is_required and not game.chance(0.1):
            continue
        is_switch = "switch" in field.get("class", "").split()
        value = "yes" if is_switch else _filled(game, field, is_required)
        if value and prefix.startswith("--"):
            options += [prefix] if is_switch else [prefix, value]
        elif value:
            words.append(prefix + value)
    return f"{form['data-start']} {line_of([*words, *options])}".strip()


def _filled(game, field, is_required):
    if selects := field.all("select"):
        return ",".join(game.pick(select.values_of("value")) for select in selects)
    boxes = [each["value"] for each in field.all("input") if each.get("type") in ("radio", "checkbox")]
    offered = [each for each in [*boxes, *field.values_of("data-fill")] if each]
    if offered:
        return game.pick(offered)
    written = "".join(each.get("value", each.text) for each in field.all("input", "textarea"))
    return written or (values.new_name(game) if is_required else "")


def addresses_of(game, form):
    """List where a form with an `action` goes, for each of its buttons, with one of its lists changed."""
    changed = game.some(form.all("select"), 1)
    fields = []
    for each in form.all(*_INPUTS):
        if each.tag == "select":
            options = each.all("option")
            kept = [option for option in options if "selected" in option] or options
            option = game.pick(options) if any(each is one for one in changed) else kept[0]
            fields.append((each["name"], option.get("value", option.text)))
        elif "name" in each and (each.get("type") != "checkbox" or game.chance(0.2)):
            fields.append((each["name"], each.get("value") or ("1" if "required" in each else "")))
    buttons = [each for each in form.all("button") if each.get("type") != "button"]
    pressed = [[(each["name"], each["value"])] if "name" in each else [] for each in buttons]
    return [f"{form['action']}?{urlencode(fields + extra)}" for extra in pressed]
