"""Makes up fights, and if need be a party, for a campaign that has none to go by."""

from collections.abc import Iterable, Iterator
from random import Random

from analytics.balance.fights import unrecorded
from ledger.core.games import ruleset_of
from ledger.grammar.parsing import parse_line
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.model.words import counted, listed

_PARTY = (
    "add fighter --class fighter --level 2 --hp 11 --armor chain --wield sword --offhand shield",
    "add dwarf --class fighter --level 2 --hp 11 --armor chain --wield battleaxe",
    "add cleric --class cleric --level 2 --hp 8 --armor chain --wield mace --offhand shield",
    "add thief --class thief --level 2 --hp 6 --armor leather --wield shortbow",
)
_FOES = {
    "orc": (1, '"AC 6, HD 1 (4 hp), ML 8" --wield spear'),
    "skeleton": (1, '"AC 7, HD 1 (4 hp), Att 1 × claw (1d6), ML 12" --trait undead'),
    "wolf": (2, '"AC 7, HD 2+2 (11 hp), Att 1 × bite (1d6), ML 8"'),
    "ogre": (4, '"AC 5, HD 4+1 (19 hp), Att 1 × club (1d10), ML 10"'),
}
"""Each kind's hit dice, and what `add` is told of it."""
_OLDE_FIGHTER = "--brawn 10 --finesse 16 --nerve 10 --hp 12 --wield club"
_OLDE_PARTY = (f"add warrior --count 4 --side party {_OLDE_FIGHTER}",)
_OLDE_FOES = {"bandit": (1, _OLDE_FIGHTER)}
_FOES_FOR_A_LEVEL = 0.75
"""The foes' hit dice, for each level in the party."""
_MOST_FOES = 20


def party_of(state: State) -> State | None:
    """Return the state with a made-up party on stage, or None if the campaign's own is up."""
    if any(one.side == PARTY and one.fighting for one in state.on_stage.values()):
        return None
    return _added(unrecorded.with_only(state, {}), _PARTY if _is_d20(state) else _OLDE_PARTY)


def describe_party(state: State) -> str:
    return f"a made-up party ({listed([one.name for one in state.on_stage.values()])})"


def fights(state: State) -> Iterator[tuple[str, State]]:
    """Yield the title and the start of each fight. The foes' numbers go by the party's levels."""
    up = {who: one for who, one in state.on_stage.items() if one.side == PARTY and one.fighting}
    party = unrecorded.with_only(state, up)
    levels = sum(max(1, one.sheet.level) for one in party.on_stage.values())
    for kind, (hit_dice, stats) in (_FOES if _is_d20(state) else _OLDE_FOES).items():
        number = max(1, min(_MOST_FOES, round(_FOES_FOR_A_LEVEL * levels / hit_dice)))
        yield counted(number, kind), _added(party, [f'add "sample {kind}" {stats} --count {number} --side foes'])


def _is_d20(state: State) -> bool:
    return ruleset_of(state.rules).has_book_monsters()


def _added(state: State, lines: Iterable[str]) -> State:
    # Ids come from the number of the action, and no other has one below 0.
    for at, line in enumerate(lines):
        command = parse_line(line).request.resolve(state).command
        state = unrecorded.after(state, command, Random(at), -1 - len(state.on_stage))
    return state
