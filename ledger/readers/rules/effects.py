"""Turns an effect, as a spell or a monster's power would have it, into the steps of a rule."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.dice.notation import parse
from ledger.model.effects import PRESENT_HP, Effect
from ledger.model.facts import Amount, Arithmetic, Fact, Figure, Is, Not, Passes, Roll, Who
from ledger.model.standing import Branch, Deed, PutMark, Rule, Step, Unit
from ledger.readers.rules.facts import as_one_fact


def as_steps(effect: Effect, who: Who, length: Amount | None = None, unit: Unit | None = None) -> tuple[Step, ...]:
    """Return the steps that do the effect to someone. A `length` takes the place of the effect's own."""
    if effect.lasts and not unit:
        length, unit = _amount(effect.lasts.amount), effect.lasts.unit
    steps = tuple(_outcomes(effect, who, length, unit))
    if effect.save:
        saves = Passes("save", who, effect.save, effect.save_mod, kind=effect.kind or "")
        if_saved: tuple[Step, ...] = ()
        if effect.half and effect.damage:
            if_saved = (Deed("hurt", who, Arithmetic(_amount(effect.damage), "/", 2), effect.kind or ""),)
        steps = (Branch(Not(saves), steps, if_saved),)
    facts = tuple(_whom_it_touches(effect, who))
    return (Branch(as_one_fact(facts), steps),) if facts else steps


def _outcomes(effect: Effect, who: Who, length: Amount | None, unit: Unit | None) -> Iterator[Step]:
    if effect.damage:
        yield Deed("hurt", who, _amount(effect.damage), effect.kind or "")
    if effect.heal:
        yield Deed("heal", who, _amount(effect.heal))
    yield from (Deed("unmark", who, name=label) for label in effect.ends)
    if effect.kills:
        yield Deed("die", who, name="poison" if effect.kind == "poison" else "")
    if effect.drain:
        yield Deed("drain", who, effect.drain)
    if effect.routs:
        yield Deed("rout", who)
    if effect.condition:
        yield PutMark(effect.condition, who, length, unit)


def _whom_it_touches(effect: Effect, who: Who) -> Iterator[Fact]:
    if effect.only:
        yield Is("sort", who, effect.only)
    if effect.spares:
        yield Not(Is("sort", who, effect.spares))
    # Damage looks to immunities by itself.
    if effect.kind and (effect.kills or effect.condition or effect.routs):
        yield Not(Is("immune", who, (effect.kind,)))


def _amount(dice: str) -> Amount:
    if dice == PRESENT_HP:
        return Figure("hp")
    formula = parse(dice)
    return formula if isinstance(formula, int) else Roll(dice)


def described(rules: tuple[Rule, ...], about: str | None) -> tuple[Rule, ...]:
    """Return a mark's rules with these words, if there are any, to be shown in place of all their own."""
    if not about:
        return rules
    return tuple(replace(rule, text="" if at else about) for at, rule in enumerate(rules))
