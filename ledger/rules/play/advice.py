"""Notes on what the rules allow but the GM may not have meant. Each speaks once for a whole group."""

from collections.abc import Sequence

from ledger.model.combatant import Combatant, Item
from ledger.model.events import WrittenOut
from ledger.model.state import State
from ledger.model.words import counted, listed, noun_for
from ledger.rules.core import wards
from ledger.rules.core.blow import Blow
from ledger.rules.core.scene import Scene
from ledger.rules.games import ruleset_of
from ledger.rules.quoting import quoted


def on_spare_targets(scene: Scene, blows: Sequence[Blow], targets: Sequence[Combatant]) -> None:
    """For a lone attacker. A group is dealt round its targets, and is not expected to reach them all."""
    attacker = blows[0].attacker
    reached = {attacker.id, *(blow.target.id for blow in blows)}
    if spare := [one for one in targets if one.id not in reached]:
        scene.note(f"{attacker.name} has only {counted(len(blows), 'blow')}, so none was aimed at {_names(spare)}.")


def on_weapon_not_in_hand(scene: Scene, blows: Sequence[Blow]) -> None:
    """`--with` uses a weapon for the moment, and leaves the hands as they are."""
    ruleset = ruleset_of(scene.state.rules)
    stowed = {blow.attacker.id: blow for blow in blows if blow.arm.hand == "carried"}
    lacking: dict[Item, list[Combatant]] = {}
    shielded: dict[Item, list[Combatant]] = {}
    for blow in stowed.values():
        one, item = blow.attacker, blow.arm.item
        if item and ruleset.is_shot(item) and item not in one.hands.carried:
            lacking.setdefault(item, []).append(one)
        if item and ruleset.needs_two_hands(item) and ruleset.is_shielded(one):
            shielded.setdefault(item, []).append(one)
    for item, group in lacking.items():
        line = f"set {quoted(group[0].name)} {quoted(f'carry={item}')}"
        scene.note(f"No {item} is carried by {_names(group)}. To give one: {line}")
    for item, group in shielded.items():
        keeps = f"The {item} takes both hands, but the shield still counts in the AC of {_names(group)}."
        scene.note(f"{keeps} To put it away: wield {quoted(group[0].name)} {quoted(str(item))}")


def on_wards_ignored(scene: Scene, victims: Sequence[Combatant]) -> None:
    for one in victims:
        if one.sheet.kind and (means := wards.harmed_only_by(one.sheet)):
            only = f"Only {listed(means, 'or')} can hurt the {one.sheet.kind}, but a plain `hurt` is the GM's word."
            scene.note(f"{only} To have that checked, add --element or --magic.")


def on_names_taken(scene: Scene, before: State) -> None:
    """A name that is used again writes out its bearer, which matters unless they were dead, beaten or fled."""
    gone = (before.offstage[event.who] for event in scene.events if isinstance(event, WrittenOut))
    waiting = [one for one in gone if one.absence == "absent" and (one.fighting if one.left_fight else not one.dead)]
    if waiting:
        names = noun_for(len(waiting), "name")
        taken = f"That takes the {names} of {_names(waiting)}, who had been waiting off stage"
        scene.note(f"{taken} and can no longer `enter`. To keep them, `undo` and use another name.")


def _names(group: Sequence[Combatant]) -> str:
    return listed([one.name for one in group], most=4)
