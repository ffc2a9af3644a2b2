"""What a series of games has to play successfully, and what it has played."""

from random import Random
from unittest.mock import Mock

from starlette.routing import Route

from ledger.core import presets
from ledger.game.meet import Meet
from ledger.game.spells.cast import Cast
from ledger.game.use import UseItem
from ledger.model.rulebook import D20Rules
from ledger.readers.catalogue.entries import built_in
from ledger.web.routes import application
from tests.random_play.grammar import COMMANDS, options_in, options_of
from tests.support.sizes import sized

NOT_PLAYED = {
    "serve": "It runs until it is stopped. Its pages are all browsed, without a socket.",
    "shell": "It takes over the terminal. It replays a game's script in test_finding_faults.py.",
    "demo": "It belongs to the terminal, and plays a fixed campaign of its own.",
}
NOT_VISITED = {
    "/pair": "It needs a code from a shared port, and shows nothing of the game.",
    "/api/stream": "It never ends.",
    "/stream": "It never ends.",
    "/players/stream": "It never ends.",
}
PRESETS = sized([presets.DEFAULT, "olde"], presets.names())
"""A series has a game under each."""
D20_PRESETS = [name for name in presets.names() if isinstance(presets.preset(name), D20Rules)]
_SECTIONS = ("monsters", "spells", "items")


def deal_the_book(seed):
    """Share the book's entries out among the presets. Dungeons of Olde has no use for them, and gets none."""
    d20 = [name for name in PRESETS if name in D20_PRESETS]
    shares = {name: {section: [] for section in _SECTIONS} for name in PRESETS}
    for section in _SECTIONS:
        names = [entry.name for entry in built_in(section)]
        Random(seed).shuffle(names)
        for number, name in enumerate(names):
            shares[d20[number % len(d20)]][section].append(name)
    return shares


class Coverage:
    def __init__(self):
        self.played = set()
        """Pairs such as ("command", "attack"), ("option", "--mod"), ("spells", "web") and ("page", "/log")."""
        self.explained = set()
        """Pairs of a kind of command and a kind of event."""

    def add_line(self, command, words):
        self.played.add(("command", command))
        self.played.update(("option", option) for option in options_in(command, words))

    def add_action(self, step):
        match step.version.declared.command:
            case Meet():
                self.played.update(("monsters", one.sheet.kind) for one in step.after.on_stage.values())
            case Cast(spell=spell, lost=False):
                self.played.add(("spells", spell.name))
            case UseItem(item=item):
                self.played.add(("items", item.name))

    def add_page(self, route):
        self.played.add(("page", route))

    def missing(self):
        commands = [name for name in COMMANDS if name not in NOT_PLAYED]
        routes = [each for each in application(Mock()).routes if isinstance(each, Route) and "GET" in each.methods]
        wanted = {
            *(("command", name) for name in commands),
            # The small size tries every option, but too few times to be sure that the rules will accept it.
            *sized((), (("option", option) for name in commands for option in options_of(name))),
            *((section, entry.name) for section in _SECTIONS for entry in built_in(section)),
            ("invariant", "one blow amended"),
            ("invariant", "a fight won"),
            ("invariant", "a proposal recorded"),
            *(("page", route.path) for route in routes if route.path not in NOT_VISITED),
        }
        return sorted(wanted - self.played)
