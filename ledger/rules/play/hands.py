"""`wield`, `drop`, `pickup` and `stance`."""

from msgspec import UNSET
from msgspec.structs import replace

from ledger.model.combatant import Combatant, Dropped, Hands, Item, Sheet
from ledger.model.commands import Drop, Grasp, PickUp, TakeStance, Wield
from ledger.model.events import PickedUp, StanceTaken, WeaponDropped, Wielded
from ledger.model.refusal import Refusal
from ledger.rules.core.objection import Objection
from ledger.rules.core.scene import Scene
from ledger.rules.d20 import stances
from ledger.rules.games import d20_only, ruleset_of
from ledger.rules.play import fetching
from ledger.rules.quoting import quoted
from ledger.rules.ruleset import Ruleset


def grasped(scene: Scene, one: Combatant, grasp: Grasp) -> Hands:
    """The hands after a change, with what they held stowed."""
    ruleset, old = ruleset_of(scene.state.rules), one.hands
    loose = [item for item in (old.main, old.offhand, *old.carried) if item]
    main = _take(loose, old.main if grasp.main is UNSET else grasp.main)
    hands = Hands(main, None, old.two_hands if grasp.main is UNSET else ruleset.needs_two_hands(main))
    if grasp.two_hands is not None and main:
        hands = replace(hands, two_hands=grasp.two_hands)
        if against := ruleset.against_grip(one.sheet, hands):
            against.raise_in(scene, one)
    if grasp.offhand is UNSET:
        if old.offhand in loose and not _against_offhand(ruleset, one.sheet, replace(hands, offhand=old.offhand)):
            hands = replace(hands, offhand=_take(loose, old.offhand))
    else:
        hands = replace(hands, offhand=_take(loose, grasp.offhand))
        if against := _against_offhand(ruleset, one.sheet, hands):
            against.raise_in(scene, one)
    if hands.main is None and hands.offhand and hands.offhand.name in scene.state.rules.weapons:
        hands = Hands(hands.offhand)
    return replace(hands, carried=tuple(loose))


def _take(loose: list[Item], wanted: Item | None) -> Item | None:
    """One that is already owned, if it answers to the name."""
    if wanted is None:
        return None
    found = _answering(loose, wanted)
    if found:
        loose.remove(found)
    return found or wanted


def _answering(items: list[Item], wanted: Item) -> Item | None:
    exact = [item for item in items if item == wanted] or [
        item for item in items if replace(item, damage=None) == wanted
    ]
    return exact[0] if exact else None


def _against_offhand(ruleset: Ruleset, sheet: Sheet, hands: Hands) -> Objection | None:
    if hands.offhand and hands.two_hands:
        cause = f"The {hands.main} takes both hands, so none is free for the {hands.offhand}."
        return Objection(None, cause, "Leave the off hand empty, or try --grip one.")
    return ruleset.against_second_weapon(sheet, hands)


def wield(scene: Scene, command: Wield) -> None:
    (one,) = scene.living((command.who,))
    hands = one.hands
    for wanted in (command.grasp.main, command.grasp.offhand):
        owned = [item for item in (hands.main, hands.offhand, *hands.carried) if item]
        lying = {each.item: each for each in scene.who(one.id).dropped}
        if isinstance(wanted, Item) and not _answering(owned, wanted) and (found := _answering([*lying], wanted)):
            fetching.check_in_play(scene, one, lying[found])
            scene.emit(PickedUp(one.id, found, one.id))
    scene.emit(Wielded(one.id, grasped(scene, scene.who(one.id), command.grasp)))


def drop(scene: Scene, command: Drop) -> None:
    one = scene.who(command.who)
    item = one.hands.main if command.hand == "main" else one.hands.offhand
    if item is None:
        raise Refusal(f"{one.name} has nothing in that hand to drop.", f"See: status {quoted(one.name)}")
    scene.lose(WeaponDropped(one.id, item, command.hand, "dropped"))


def pick_up(scene: Scene, command: PickUp) -> None:
    (one,) = scene.living((command.who,))
    owner, lying = _on_the_ground(scene, one, command.item)
    if one.helpless:
        scene.forbid("fallen", one, f"{one.name} is in no state to pick anything up.")
    fetching.check_in_play(scene, one, lying)
    scene.acting(one.id)
    # The feet are counted from its owner. How far off anyone else stands is not known.
    if owner.id == one.id and fetching.falls_short(scene, one, lying):
        return
    scene.emit(PickedUp(one.id, lying.item, owner.id))
    if lying.hand == "carried":
        return
    one, ruleset = scene.who(one.id), ruleset_of(scene.state.rules)
    held, item = one.hands, lying.item
    if lying.hand == "offhand":
        if not _against_offhand(ruleset, one.sheet, replace(held, offhand=item)):
            scene.emit(Wielded(one.id, grasped(scene, one, Grasp(offhand=item))))
        return
    hands = Hands(item, two_hands=lying.two_hands)
    if ruleset.against_grip(one.sheet, hands):
        hands = Hands(item, two_hands=ruleset.needs_two_hands(item))
    # A second weapon that stood in for the main one goes back to the off hand.
    second = held.offhand or (held.main if one.stand_in else None)
    fits = not _against_offhand(ruleset, one.sheet, replace(hands, offhand=second))
    scene.emit(Wielded(one.id, grasped(scene, one, Grasp(item, second if fits else None, hands.two_hands))))


def _on_the_ground(scene: Scene, one: Combatant, wanted: Item | None) -> tuple[Combatant, Dropped]:
    others = [other for other in scene.state.cast.values() if other.id != one.id] if wanted else []
    for owner in (one, *others):
        for lying in reversed(owner.dropped):
            if wanted is None or str(lying.item) == str(wanted):
                return owner, lying
    broken = f" The {one.broken[-1]} is broken for good." if one.broken else ""
    cause = f"No {wanted} is on the ground." if wanted else f"{one.name} has nothing on the ground to pick up."
    raise Refusal(cause + broken, f"Take another weapon with: wield {quoted(one.name)} WEAPON")


def take_stance(scene: Scene, command: TakeStance) -> None:
    (one,) = scene.living((command.who,))
    no_stances = Refusal("These rules have no stances.", "They come with: rules set two_weapons=stances")
    rules = d20_only(scene.state.rules, no_stances)
    if rules.settings.two_weapons != "stances":
        raise no_stances
    if not stances.has_stance(rules, one):
        raise Refusal(f"{one.name} is not fighting with two weapons.", "Give a second with `wield --offhand`.")
    if command.stance != one.stance and one.id in scene.state.round.engaged:
        cause = f"{one.name} has attacked or been attacked this round, so the stance holds."
        scene.forbid("stance", one, cause, "Change it after the next `round`.")
    scene.emit(StanceTaken(one.id, command.stance))
