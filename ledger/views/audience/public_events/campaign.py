"""What players see of the log, of rounds, and of the time between fights."""

from ledger.model import events as e
from ledger.model.commands import NextRound
from ledger.rules.presets import tables_of
from ledger.views.audience import sight
from ledger.views.audience.public_events.table import on
from ledger.views.audience.seen import only
from ledger.views.audience.witness import Witness


@on(e.Corrected)
def corrected(witness: Witness, event: e.Corrected) -> e.Event:
    """Which later actions an amendment changed can hang on a secret, so its keys are those of its subject alone."""
    strike, restore = (
        tuple({(event.of, 1) for action, _ in keys if action == event.of}) for keys in (event.strike, event.restore)
    )
    return only(event, "kind of", strike=strike, restore=restore, typos=())


@on(e.RulesAdopted)
def rules_adopted(witness: Witness, event: e.RulesAdopted) -> e.Event:
    return only(event, rules=sight.rulebook(witness.step.after))


@on(e.TimePassed)
def time_passed(witness: Witness, event: e.TimePassed) -> e.Event:
    witness.shows_durations = True
    return only(event, "rounds")


@on(e.Rolled)
def rolled(witness: Witness, event: e.Rolled) -> e.Event | None:
    roller, step = event.roller, witness.step
    ours = roller is None or witness.knows(roller)
    aside = (
        event.purpose in ("direction", "distance")
        or (event.purpose == "duration" and witness.shows_durations)
        or (event.purpose == "hd" and roller)
        or (event.purpose == "hp" and roller is not None)
    )
    if not (event.id in witness.shown_rolls or event.purpose == "roll" or (aside and ours)):
        return None
    if event.purpose == "initiative" and step.find(roller) and not witness.sees(roller):
        return None  # The die is shown for someone else who shares it.
    # Anything but an id is a side, or whatever name the GM typed.
    typed = roller if event.purpose == "roll" else None
    if step.find(roller) or (typed and witness.sight.is_named_in(typed, step.after, step.version.place, gone_too=True)):
        roller = witness.id(roller)
    return only(event, "id purpose dice faces total outcome", roller=roller)


@on(e.FightEnded)
def fight_ended(witness: Witness, event: e.FightEnded) -> e.Event:
    defeated = [one for who in event.defeated if witness.sees(who) and (one := witness.step.find(who))]
    return only(event, defeated=tuple(one.id for one in defeated), xp=sum(one.sheet.xp for one in defeated))


@on(e.RoundBegan)
def round_began(witness: Witness, event: e.RoundBegan) -> e.Event:
    return only(event, surprised=tuple(filter(witness.sees, event.surprised)))


@on(e.InitiativeRolled)
def initiative_rolled(witness: Witness, event: e.InitiativeRolled) -> e.Event | None:
    cast = witness.step.after.cast
    rollers = (
        [cast[event.roller]] if event.roller in cast else (one for one in cast.values() if one.side == event.roller)
    )
    if not any(witness.sees(one.id) and one.standing == "up" for one in rollers):
        return None
    shown = witness.show_if_plain(event.roll, event.roller)
    if witness.knows(event.roller):
        return only(event, "roller roll modifiers total")
    return only(event, "roller roll", modifiers=(), total=witness.rolls[event.roll].total if shown else event.total)


@on(e.OrderSet)
def order_set(witness: Witness, event: e.OrderSet) -> e.Event | None:
    step = witness.step
    if not isinstance(step.version.declared.command, NextRound):
        return None
    seen = {who: one for who, one in step.after.cast.items() if witness.sees(who)}
    return only(event, steps=sight.round_(step.after, seen).order)


@on(e.SurpriseChecked)
def surprise_checked(witness: Witness, event: e.SurpriseChecked) -> e.Event | None:
    seen = any(one.side == event.side and witness.sees(one.id) for one in witness.step.after.cast.values())
    if not seen:
        return None
    state, ruling = witness.step.after, event.ruling
    known = sight.rulebook(state)
    if known and tables_of(known).surprise_chance != tables_of(state.rules).surprise_chance:
        return only(
            event, "side", ruling=only(ruling, "passed", roll=witness.show(ruling.roll), modifiers=(), basis=())
        )
    return only(event, "side", ruling=witness.whole(ruling))


@on(e.Awarded)
def awarded(witness: Witness, event: e.Awarded) -> e.Event:
    """How many foes there were would tell of any that they never saw, so all but the gold is one sum."""
    return only(event, "gp gp_xp", foes=0, foes_xp=event.foes_xp + event.other_xp, other_xp=0, on_stage=())


@on(e.LevelGained)
def level_gained(witness: Witness, event: e.LevelGained) -> e.Event | None:
    return only(event, "who modifiers hp", roll=witness.show(event.roll)) if witness.knows(event.who) else None
