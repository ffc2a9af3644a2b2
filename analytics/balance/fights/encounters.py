"""Sets the party against an encounter that it has not met."""

import re
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from analytics.balance.best_play.appraisal import average
from analytics.balance.fights.fight import UnrecordedDice
from ledger.dice.notation import parse
from ledger.game.deciding import decide
from ledger.game.fights import EndFight
from ledger.game.meet import Meet
from ledger.grammar.parsing import parse_words
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.readers.words import splitting

_COUNT = re.compile(r"[0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?")
_QUOTED = re.compile(r""""[^"]*"|(?<!\S)'([^'"]*)'(?!\S)""")
"""Single quotes group words here too, since double ones go around the whole. Inside double ones they are letters."""


class PlannedEncounter(NamedTuple):
    """The party as it stands, and the `meet` command that would bring in its foes."""

    party: State
    meet: Meet

    def rolled(self, chance: Random) -> State:
        """Return a starting state, with the foes' numbers and hit points freshly rolled."""
        return decide(self.party, self.meet, UnrecordedDice(chance), 0).state

    def __str__(self) -> str:
        return listed([f"{each.count} × {each.name}" if each.count else each.name for each in self.meet.newcomers])

    @property
    def largest_group(self) -> int:
        """Return the index of the group of foes that is largest on average."""
        sizes = [average(parse(each.count or "1")) for each in self.meet.newcomers]
        return sizes.index(max(sizes))

    def numbering(self, count: int) -> "PlannedEncounter":
        """Return the encounter with `count` foes in its largest group."""
        groups = [*self.meet.newcomers]
        groups[self.largest_group] = replace(groups[self.largest_group], count=str(count))
        return self._replace(meet=replace(self.meet, newcomers=tuple(groups)))


def read(state: State, text: str, notes: list[str]) -> PlannedEncounter:
    """Read the text that would follow `meet`, and add any advice to `notes`. Only the party is kept on stage."""
    cast = {who: one for who, one in state.on_stage.items() if one.side == PARTY and not one.dead}
    if not any(one.fighting for one in cast.values()):
        raise Refusal("Nobody in the party is up to meet them.", "`add` the party, or `enter` those who are off stage.")
    party = replace(state, on_stage=cast, offstage={}, pending=None, surprised=())
    if party.fight.open:
        party = decide(party, EndFight(), UnrecordedDice(Random(0)), 0).state
    words = _words(state, text)
    if not words:
        raise Refusal("--meet names nothing.", 'For example: --meet "orc --count 8"')
    try:
        meet, typed, said = parse_words(["meet", *words]).request.resolve(party)
    except Refusal:
        # "6 orcs" is tried second, since a monster's name may begin with a number.
        if len(words) < 2 or not _COUNT.fullmatch(words[0]):
            raise
        meet, typed, said = parse_words(["meet", *words[1:], "--count", words[0]]).request.resolve(party)
    if typed:
        raise Refusal("--meet takes no typed dice, since each fight rolls its own.", "Fix them with --count or --hp.")
    if not meet.newcomers:
        raise Refusal(f'The plan "{meet.room}" has no monsters.', "Put some in it with `plan`.")
    notes += said
    return PlannedEncounter(party, meet)


def _words(state: State, text: str) -> list[str]:
    # A plan's title needs no second pair of quotes.
    if normalize(text) in map(normalize, state.rooms):
        return ["--", text]
    return splitting.words(_QUOTED.sub(lambda found: found[0] if found[1] is None else f'"{found[1]}"', text))
