"""Reads the field's situations, and sets up the duel that each makes with a weapon."""

import tomllib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ledger.core.dice_supply import DiceSupply
from ledger.core.games import ruleset_of
from ledger.declaring.requests import Play
from ledger.game.deciding import decide
from ledger.game.rulebooks import Init
from ledger.grammar.parsing import parse_words
from ledger.kernel.values import Value
from ledger.model.combatant import Item
from ledger.model.rulebook import Rulebook
from ledger.model.state import Chapter, State
from ledger.readers.words.splitting import words


class Buyer(Value, frozen=True):
    """The fighter who tries each weapon, with a shield if it leaves a hand free."""

    level: int
    hp: int
    armor: str | None = None

    def __str__(self) -> str:
        return f"level {self.level}, {self.hp} hp, {self.armor or 'no armour'}"


class Situation(Value, frozen=True):
    """A buyer and a foe. The foe is given as `add` takes it."""

    name: str
    buyer: Buyer
    foe: str
    about: str
    """A description of the foe, for the reader."""


def standard() -> list[Situation]:
    """Return the situations in field.toml."""
    return read(Path(__file__).with_name("field.toml"))


def read(path: Path) -> list[Situation]:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8"))["situations"], list[Situation])


def as_played(rules: Rulebook) -> Rulebook:
    """Return the rules without random breakage, which multiplies a duel's positions and hardly moves its odds."""
    breakage = ruleset_of(rules).random_breakage()
    return breakage.turned_off() if breakage else rules


def duel(rules: Rulebook, situation: Situation, weapon: str) -> State:
    """Return the state in which the buyer, who comes first, faces the foe with this weapon."""
    buyer = situation.buyer
    gear = ["--wield", weapon, *(["--armor", buyer.armor] if buyer.armor else [])]
    if not ruleset_of(rules).needs_two_hands(Item(weapon)):
        gear += ["--offhand", "shield"]
    lines = [
        ["add", "Buyer", "--class", "fighter", "--level", str(buyer.level), "--hp", str(buyer.hp), *gear],
        ["add", situation.name, "--no-book", "--side", "foes", *words(situation.foe)],
    ]
    state = decide(State(), Init("The field", rules), DiceSupply("1.1"), 1).state
    for action, line in enumerate(lines, 2):
        request = parse_words(line).request
        assert isinstance(request, Play)
        state = decide(state, request.resolve(state).command, DiceSupply(f"{action}.1"), action).state
    return replace(state, fight=Chapter(1, True))
