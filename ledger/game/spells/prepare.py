"""`prepare`: choosing the day's spells."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import FormField, argument
from ledger.game.prepared import Prepared
from ledger.game.spells.lists import check_game_has_spells, check_list, slots_at, spell_meant
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.effects import Spell
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.words import counted
from ledger.readers.book import naming
from ledger.readers.catalogue.entries import entries
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted

_TIMES_AFTER = re.compile(r"(?i)(?<![0-9])(?<![0-9] )[x×*] ?([0-9]+)\b|\(([0-9]+)\)")
_TIMES_BEFORE = re.compile(r"(?i)(?<![×0-9])([0-9]+) ?(?:[×*]|x\b)|^ *([0-9]+) ")


class Prepare(GameCommand, frozen=True, tag="prepare"):
    """Choose a caster's spells for the day, within their slots. An empty list lets them cast any of their class's."""

    who: Id
    spells: tuple[Spell, ...]

    phase = "set-up"
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        check_game_has_spells(decision.state)
        (one,) = decision.living((self.who,))
        if one.sheet.class_name is None:
            raise Refusal(f"{one.name} has no class, and casts with no slots or list.", "Just `cast`.")
        for spell in self.spells:
            check_list(decision, one, spell)
        slots = levels.slots_left(decision.tables(), replace(one, slots_spent=()))
        for level, wanted in sorted(Counter(spell.level for spell in self.spells).items()):
            if wanted > (had := slots_at(slots, level)):
                room, asked = counted(had, "slot"), counted(wanted, "spell")
                cause = f"{one.name} has {room} of level {level}, and that is {asked}."
                decision.forbid("slots", one, cause, "Leave one out.")
        decision.emit(Prepared(one.id, tuple(spell.name for spell in self.spells)))
        if one.slots_spent:
            decision.note(f"The slots that {one.name} has spent stay spent until `rest night`.")

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play(
    "prepare",
    "prepare odo cure light x2, bless",
    "prepare mira none",
    listed=Listed("Magic", "Choose today's spells", "prepare mira sleep web"),
    position=30,
)
@argument("name", complete=completions.name)
@argument(
    "spells", nargs=-1, required=True, metavar="SPELL...", fields=[FormField("spell")], complete=completions.spell
)
def parse_prepare(find: Finder, name: str, spells: tuple[str, ...]) -> Prepare:
    """Choose today's spells, within the slots. For two of one, name it twice or add x2.

    It is optional: with no list, or after `none`, they may cast any spell of their class while slots last.
    """
    one, text = find.on_stage.one(name), " ".join(spells)
    if text.lower() in ("none", "nothing"):
        return Prepare(one.id, ())
    afresh = replace(one, prepared=(), ready=(), slots_spent=())
    chosen = [spell for part in re.split(r"[,;]", text) for spell in _read_spells(find.state, afresh, part)]
    if not chosen:
        raise Refusal("No spell is named.", f"To clear the list: prepare {quoted(name)} none")
    limits.at_most(limits.PREPARED, len(chosen), "spells in a list")
    return Prepare(one.id, tuple(chosen))


def _read_spells(state: State, one: Combatant, text: str) -> list[Spell]:
    """Return the spells in a text that has only spaces between their names.

    A count may stand before its spell, as 2×, or after it, as ×2.
    """
    words = _TIMES_BEFORE.sub(r" \1\2× ", _TIMES_AFTER.sub(r" ×\1\2 ", text)).split()
    known, times = entries(state.book, "spells"), 1
    chosen: list[Spell] = []
    while words:
        count = 1
        if words[0].endswith("×") or (words[0].startswith("×") and chosen):
            times = values.number(words[0].strip("×"), "The count", 1, limits.PREPARED)
            if words[0].startswith("×"):
                chosen += [chosen[-1]] * (times - 1)
                times = 1
        elif words[0].lower() not in ("and", "&"):
            found, count = naming.leading(words, known)
            chosen += [spell_meant(state, one, found, words[:count] or words)] * times
            times = 1
        limits.at_most(limits.PREPARED, len(chosen), "spells in a list")
        words = words[count:]
    if times > 1:
        raise Refusal(f"No spell follows {times}×.", f"Put the count after its name, as x{times}.")
    return chosen
