"""Sets the party against an encounter that it has not met."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from analytics.balance.best_play.appraisal import average
from analytics.balance.fights import unrecorded
from ledger.dice.notation import parse
from ledger.game.meet import Meet
from ledger.grammar.parsing import parse_words
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import ALLIES, PARTY
from ledger.model.state import State
from ledger.model.words import listed


class PlannedEncounter(NamedTuple):
    """The party as it stands, and the `meet` command that would bring in its foes."""

    party: State
    meet: Meet

    def rolled(self, chance: Random) -> State:
        """Return a starting state, with the foes' numbers and hit points freshly rolled."""
        return unrecorded.after(self.party, self.meet, chance)

    def __str__(self) -> str:
        return listed([f"{each.count} × {each.name}" if each.count else each.name for each in self.meet.newcomers])

    @property
    def largest_group(self) -> int:
        """Return the index of the group of foes that is largest on average."""
        sizes = [average(parse(each.count or "1")) for each in self.meet.newcomers]
        return sizes.index(max(sizes))

    def numbering(self, count: int) -> "PlannedEncounter":
        """Return the encounter with `count` foes in its largest group."""
        met = [*self.meet.newcomers]
        met[self.largest_group] = replace(met[self.largest_group], count=str(count))
        return self._replace(meet=replace(self.meet, newcomers=tuple(met)))


def read(state: State, text: str, notes: list[str], more: Sequence[str] = ()) -> PlannedEncounter:
    """Read the rooms and monsters that `text` and any `more` texts name, and add any advice to `notes`.

    Only the party is kept on stage.
    """
    # These load the readers of stat lines and books, which a fight from the log does not need.
    from analytics.balance.fights import groups
    from ledger.readers.book.bringing import told_apart

    cast = {who: one for who, one in state.on_stage.items() if one.side == PARTY and not one.dead}
    if not any(one.fighting for one in cast.values()):
        raise Refusal("Nobody in the party is up to meet them.", "`add` the party, or `enter` those who are off stage.")
    if allies := [one.name for one in state.on_stage.values() if one.side == ALLIES and one.fighting]:
        notes.append(f"The party fights without its allies: {listed(allies, most=5)}.")
    party = unrecorded.with_only(state, cast)
    meets = [_meet(party, words, notes) for each in (text, *more) for words in groups.words_of_each(party, each)]
    notes[:] = dict.fromkeys(notes)
    newcomers = told_apart(party, [newcomer for meet in meets for newcomer in meet.newcomers])
    return PlannedEncounter(party, replace(meets[0], newcomers=tuple(newcomers)))


def _meet(party: State, words: list[str], notes: list[str]) -> Meet:
    if not words:
        raise Refusal("--meet names nothing.", 'For example: --meet "3 orcs and 2 wolves"')
    meet, typed, said = parse_words(["meet", *words]).request.resolve(party)
    if typed:
        raise Refusal("--meet takes no typed dice, since each fight rolls its own.", "Fix them with --count or --hp.")
    assert isinstance(meet, Meet)
    if not meet.newcomers:
        raise Refusal(f'The plan "{meet.room}" has no monsters.', "Put some in it with `plan`.")
    notes += said
    return meet
