"""`cast`: casting a spell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.changes import changed_figure, changes_to, last_set
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import RULE_ROLLS, Part
from ledger.core.event import GameEvent
from ledger.core.hostility import is_hostile
from ledger.core.narrator import Narrator
from ledger.core.presets import tables_of
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed, without_one
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import FormField, argument, option
from ledger.dice.chances import spread
from ledger.dice.formula import Dice, Sum, dice_in, plus
from ledger.dice.notation import parse
from ledger.game.acting import check_able, spend_round
from ledger.game.combatants.add import bring_on
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.effects.unapplied import Reminded, Spared
from ledger.game.hands.holding import Wielded
from ledger.game.spells.disruption import is_disrupted
from ledger.game.spells.lists import check_game_has_spells, check_list, slots_at, spell_meant
from ledger.game.things.spending import spend
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter
from ledger.model.combatant import ALLIES, PARTY, Combatant
from ledger.model.details import Newcomer
from ledger.model.effects import LEVEL, Effect, Spell
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book import naming
from ledger.readers.catalogue.entries import entries
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.standing.firing import NOTHING, fire
from ledger.text.quoting import quoted

Payment: TypeAlias = Literal["slot", "scroll", "nothing"]


class SpellCast(GameEvent, frozen=True, tag="SpellCast"):
    """Someone cast a spell, or lost it."""

    who: Id
    spell: str
    spell_level: int
    caster_level: int
    paid_with: Payment
    lost: bool
    in_place_of: str = ""
    """The prepared spell that was reversed to make this one."""

    warehouse_table = "spells"

    def apply(self, state: State) -> State:
        if self.paid_with != "slot":
            return state
        one = state.on_stage[self.who]
        spent = (*one.slots_spent, self.spell_level)
        return changed(state, one.id, slots_spent=spent, ready=without_one(one.ready, self.in_place_of or self.spell))

    def for_players(self, redactor: Redactor) -> Event | None:
        if redactor.knows(self.who):
            return only(self, "who spell spell_level caster_level paid_with lost in_place_of")
        seen = only(self, "who spell lost", paid_with="nothing")
        return seen if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        one = narrator.now(self.who)
        verb = "loses" if self.lost else "casts"
        text = f"{one.name} {verb} {self.spell}"
        if self.paid_with == "scroll":
            text += " from a scroll"
        elif self.paid_with == "slot" and narrator.has_figures(self.who) and one.sheet.class_name:
            slots = levels.slots_left(tables_of(narrator.after.rules), one)
            left = "/".join(map(str, slots)) or "0"
            text += f" (slots left {left})"
        yield Said(text, "notable")


class Cast(GameCommand, frozen=True, tag="cast"):
    """Cast a spell. The command holds every figure that the book gave, so a later book cannot change it."""

    who: Id
    spell: Spell
    targets: tuple[Id, ...] = ()
    level: int | None = None
    scroll: bool = False
    lost: bool = False
    summoned: tuple[Newcomer, ...] = ()

    rolls = ("hd", "targets", "hit", "damage", "hp", "save", "duration", *RULE_ROLLS)
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        check_game_has_spells(decision.state)
        one, spell = decision.who(self.who), self.spell
        check_able(decision, one, "cast a spell")
        paid_with: Payment = "nothing"
        if self.scroll:
            paid_with = "scroll"
        elif one.sheet.class_name is not None or one.prepared:
            paid_with = "slot"
            _check_slot(decision, one, spell)
        lost = self.lost or is_disrupted(decision, one)
        targets = [] if lost else _spell_targets(decision, one, self)
        level = max(1, one.rank) if self.level is None else self.level
        first = next(iter(targets), None)
        cast = NOTHING if lost else fire(decision, "cast", one, first, spell=spell, magic=True, caster_level=level)
        lost = lost or last_set("spell", cast.changes) is not None
        if paid_with == "slot" and last_set("slot", cast.changes):
            paid_with = "nothing"
        level = max(1, min(limits.CASTER_LEVEL, changed_figure(level, changes_to("caster level", cast.changes))))
        decision.emit(SpellCast(one.id, spell.name, spell.level, level, paid_with, lost, _reversed_from(one, spell)))
        # What casting ends, such as invisibility, must end before this spell can put it on again.
        cast.finish()
        if self.scroll:
            spend(decision, decision.who(one.id), f"scroll of {spell.name}")
        spend_round(decision, one.id)
        began = len(decision.events)
        for effect, group in _effects_by_target(spell, one, [] if lost else targets, level):
            if spell.missiles and len(self.targets) > 1:
                decision.part = Part(target=group[0].id)
            elif spell.on_a_foe and len(self.targets) > 1:
                decision.part = Part(means="on a foe" if effect is spell.on_a_foe else "on a friend")
            apply(decision, _at_caster_level(effect, level), group, EffectSource(one, spell.name, "spell", level))
        if not lost:
            bring_on(decision, self.summoned)
        came_of_it = decision.events[began:]
        if spell.effect and not (lost or came_of_it):
            decision.note(f"Nothing comes of {spell.name} here. See: book {quoted(spell.name)}")
        touched_nobody = bool(came_of_it) and all(isinstance(event, Spared) for event in came_of_it)
        if spell.reminder and not (lost or touched_nobody):
            decision.emit(Reminded(one.id, spell.reminder))

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # A scroll that is used up leaves the hands as they were.
        return () if isinstance(event, Wielded) else event.tell(narrator)

    def for_players(self, redactor: Redactor) -> GameCommand:
        if not redactor.knows(self.who):
            return only(self)
        return only(self, spell=only(self.spell, "name list level effect on_a_foe missiles"))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play(
    "cast",
    "cast odo cure light wounds brom 4",
    "cast mira fireball orcs --scroll --level 6",
    listed=Listed("Magic", "Cast a spell", "cast mira sleep orcs"),
    position=20,
    up_front="scroll lost",
    faces_after="words",
)
@argument("name", complete=completions.name)
@argument(
    "words",
    nargs=-1,
    required=True,
    metavar="SPELL [TARGETS] [FACES]",
    fields=[FormField("spell"), FormField("targets", "combatants", optional=True)],
    complete=completions.casting,
)
@dice_option
@rule_options
@option("--scroll", is_flag=True, help="It is read from a scroll, and spends no slot.")
@option("--level", metavar="N", help="The caster's level, if not their own.")
@option("--lost", is_flag=True, help="It is spoilt, and spent to no effect.")
def parse_cast(find: Finder, name: str, words: tuple[str, ...], scroll: bool, level: str | None, lost: bool) -> Cast:
    """Cast a spell, which spends a slot.

    With no targets, a harmless one falls on the caster. Part of its name will do, and a reversed spell goes by its own.
    Dice come in the order hd, hit, damage or hp, each save, duration. `book SPELL` says what Affray rules. One who was
    hurt or failed a save before their turn loses the spell, unless you add --force.
    """
    one, known = find.on_stage.one(name), entries(find.state.book, "spells")
    if not words:
        raise Refusal("No spell is named.", "Put it after the caster: cast mira sleep orcs")
    found, count = naming.leading(words, known, find)
    spell = spell_meant(find.state, one, found, words[:count] or words, from_memory=not scroll)
    at_level = None if level is None else values.number(level, "The caster's level", 1, limits.CASTER_LEVEL)
    return Cast(one.id, spell, naming.targets(find, words[count:]), at_level, scroll, lost, _summoned(find, one, spell))


def _summoned(find: Finder, caster: Combatant, spell: Spell) -> tuple[Newcomer, ...]:
    """Return the monster that the spell brings, if it brings one. It joins the party as an ally."""
    from ledger.readers.book.bringing import newcomers_for

    if not spell.brings:
        return ()
    options = (("side", ALLIES if caster.side == PARTY else caster.side), ("count", "1"))
    return tuple(newcomers_for(find.state, Encounter(spell.brings, options=options), find.notes))


def _reversed_from(one: Combatant, spell: Spell) -> str:
    """Return the prepared spell that a cleric reverses to cast this one, if they do."""
    is_reversed = spell.list == "cleric" and spell.name not in one.ready and spell.reverse in one.ready
    return spell.reverse if is_reversed else ""


def _at_caster_level(effect: Effect, level: int) -> Effect:
    """Return the effect with the caster's level filled into its dice, its duration and its mark."""

    def filled(dice: str) -> str:
        return dice.replace(LEVEL, str(level))

    lasts = effect.lasts and replace(effect.lasts, amount=_added_up(filled(effect.lasts.amount)))
    if effect.condition and effect.condition.caster_level:
        effect = replace(effect, condition=replace(effect.condition, caster_level=level))
    return replace(
        effect, damage=effect.damage and filled(effect.damage), heal=effect.heal and filled(effect.heal), lasts=lasts
    )


def _check_slot(decision: Decision, one: Combatant, spell: Spell) -> None:
    """Refuse, unless forced, if the spell is not the caster's, is not prepared, or has no slot left."""
    if one.sheet.class_name:
        check_list(decision, one, spell)
    if one.sheet.class_name and not slots_at(levels.slots_left(decision.tables(), one), spell.level):
        hint = "`rest night` restores them." if spell.level in one.slots_spent else "For a scroll, add --scroll."
        decision.forbid("slots", one, f"{one.name} has no slot of level {spell.level} left for {spell.name}.", hint)
    if one.prepared and spell.name not in one.ready and not _reversed_from(one, spell):
        hint = f"Still ready: {listed(one.ready) or 'nothing'}."
        another = "another " if spell.name in one.prepared else ""
        decision.forbid("prepared", one, f"{one.name} has not prepared {another}{spell.name}.", hint)


def _effects_by_target(
    spell: Spell, caster: Combatant, targets: list[Combatant], level: int
) -> list[tuple[Effect, list[Combatant]]]:
    """Return each effect of the spell, with the targets that it falls on.

    Missiles are dealt round the targets, and some spells do one thing to friends and another to foes.
    """
    effect = spell.effect
    if effect is None or not targets:
        return []
    if missiles := [count for start, count in spell.missiles if start <= level]:
        each = Counter(one.id for one in islice(cycle(targets), missiles[-1]))
        return [(_volley(_at_caster_level(effect, level), each[one.id]), [one]) for one in targets if each[one.id]]
    if spell.on_a_foe is None:
        return [(effect, targets)]
    friends = [one for one in targets if one.side == caster.side]
    foes = [one for one in targets if one.side != caster.side]
    return [(effect, friends), (spell.on_a_foe, foes)]


def _spell_targets(decision: Decision, caster: Combatant, command: Cast) -> list[Combatant]:
    """Return the targets. With none named, a harmless spell falls on its caster and a hostile one is refused."""
    effect = command.spell.effect
    if effect is None:
        return [*map(decision.who, command.targets)]
    if command.targets:
        named = [*map(decision.who, command.targets)]
        targets = named if effect.raises else decision.living(command.targets, "Pick another target.")
        if effect.targets == "1" and len(targets) > 1:
            raise Refusal(f"{command.spell.name} has one target.", f"Name just one, such as {targets[0].name}.")
        return targets
    if is_hostile(effect):
        raise Refusal(f"{command.spell.name} needs a target.", "Name whoever it reaches, after the spell.")
    return [caster]


def _added_up(amount: str) -> str:
    """Return the amount added up if it has no dice, so that 6+3 turns become 9."""
    formula = parse(amount)
    return amount if dice_in(formula) else str(min(spread(formula).ways))


def _volley(effect: Effect, missiles: int) -> Effect:
    """Return the effect of several missiles on one target. They are one roll, so that its total can be announced."""
    match parse(effect.damage or "0"):
        case Sum(((1, Dice() as dice), (1, int(bonus)))) if dice == Dice(dice.count, dice.sides):
            return replace(effect, damage=str(plus(Dice(dice.count * missiles, dice.sides), bonus * missiles)))
    return replace(effect, damage="+".join([f"({effect.damage})"] * missiles)) if effect.damage else effect
