"""Shows a rule at work in a made-up fight, which is played by the real rules and recorded nowhere."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from ledger.core.dice_supply import DiceSupply
from ledger.core.transition import GameTransition
from ledger.declaring.requests import Play
from ledger.dice.tool import seeded
from ledger.game.deciding import decide
from ledger.grammar.parsing import parse_line
from ledger.kernel.events import Declared, Remarks
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.model.facts import Not
from ledger.model.rulebook import Rulebook
from ledger.model.standing import Moment, Rule
from ledger.model.state import State
from ledger.queries.entries import entry_lines
from ledger.readers.words.splitting import line_of
from ledger.standing.bearing import circumstances_in
from ledger.standing.choices import ALWAYS_YES
from ledger.standing.events import RuleTried
from ledger.standing.situation import AS_ATTACKER
from ledger.text.lines import Line

_HEROES = (
    "--class fighter --level 3 --hp 4 --max-hp 14 --armor chain --helm --wield sword --offhand shield",
    '--class fighter --level 3 --hp 4 --max-hp 14 --armor plate --wield "battle axe"',
    "--class cleric --level 3 --hp 4 --max-hp 10 --armor chain --wield mace --offhand shield",
    "--class thief --level 3 --hp 4 --max-hp 8 --armor leather --wield shortbow",
    "--class magic-user --level 3 --hp 4 --max-hp 6 --wield dagger",
    "--class dwarf --level 3 --hp 4 --max-hp 14 --wield spear",
    '--class fighter --level 15 --hp 4 --max-hp 60 --wield "two-handed sword"',
    "--class elf --level 3 --hp 4 --max-hp 12 --wield crossbow",
    "--side party --wield sword",
)
"""The first of them who sets the rule off is shown. The last needs no class, so that any game has one."""
_OTHERS = ("add Friend --side party --wield sword", "add raider --side foes --count 2 --wield sword")
_NEXT_ACTION = len(_OTHERS) + 2
_LINES: dict[Moment, tuple[str, ...]] = {
    **dict.fromkeys(AS_ATTACKER, ("attack Hero raider1",)),
    "round": ("round",),
    "healed": ("heal Hero 1d6",),
    "check": ("save Hero spells", "morale raider1", "surprise"),
    "cast": ('cast Hero "magic missile" raider1', 'cast Hero "cure light wounds" Hero'),
    "fight end": ("fight end",),
    "met": ("add newcomer",),
}
_MOST_THROWS, _THROWS_WITH_NO_TRY = 150, 6


def example_of(rules: Rulebook) -> list[Line]:
    """Return an action in which the rulebook's one standing rule fires. It is empty if none is found."""
    (rule,) = rules.standing.values()
    for state in _scenes(rules):
        for part in rule.parts:
            remarks = replace(ALWAYS_YES, given=tuple(_wanted(part)))
            for line in _lines_for(part):
                with suppress(Refusal):
                    if step := _with_a_firing(state, line, remarks):
                        return entry_lines(step, numbered=False)
    return []


def _wanted(part: Rule) -> Iterator[str]:
    """Yield the circumstances that the rule asks about, but for those that would stop it."""
    stopping = [name for fact in part.facts if isinstance(fact, Not) for name in circumstances_in(fact)]
    return (name for name in circumstances_in(part) if name not in stopping)


def _scenes(rules: Rulebook) -> Iterator[State]:
    """Yield each hero's fight, before and after its first round begins."""
    for hero in _HEROES:
        state = State(rulebook=rules)
        with suppress(Refusal):
            for action, line in enumerate((f"add Hero {hero}", *_OTHERS), 1):
                state = next(_throws(state, line, Remarks(), action)).after
            yield state
            yield next(_throws(state, "round", Remarks(), _NEXT_ACTION)).after


def _lines_for(part: Rule) -> tuple[str, ...]:
    if part.called:
        return (line_of(["use", "Hero", part.called]), line_of(["use", "Hero", part.called, "raider1"]))
    return _LINES.get(part.when, ("attack raider1 Hero", "attack Hero raider1"))


def _with_a_firing(state: State, line: str, remarks: Remarks) -> GameTransition | None:
    """Throw the dice again and again until the rule fires. Give up early if it is never even tried."""
    was_tried = False
    for throw, step in enumerate(_throws(state, line, remarks, _NEXT_ACTION + 1)):
        outcomes = {event.outcome for event in step.version.events if isinstance(event, RuleTried)}
        if "fired" in outcomes:
            return step
        was_tried |= bool(outcomes)
        if throw >= _THROWS_WITH_NO_TRY and not was_tried:
            break
    return None


def _throws(state: State, line: str, remarks: Remarks, action: int) -> Iterator[GameTransition]:
    request = parse_line(line).request
    assert isinstance(request, Play)
    command = request.resolve(state).command
    declared: Declared = Declared(line, command, remarks, (action,), 0)
    for throw in range(_MOST_THROWS):
        dice = DiceSupply(f"{action}.1", tool=seeded(str(throw), str(action)), holds_back=lambda ask: False)
        decided = decide(state, command, dice, action, remarks)
        yield GameTransition(Version(action, 1, "", declared, decided.events), state, decided.state)
