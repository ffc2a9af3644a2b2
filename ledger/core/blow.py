"""One swing or shot: who strikes whom, and with what."""

from collections.abc import Callable

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.core.checks import Check
from ledger.core.damage_plan import DamagePlan
from ledger.dice.formula import D20
from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant, Hand, Item, Strike
from ledger.model.effects import Power
from ledger.model.standing import Change, Moment
from ledger.model.state import State
from ledger.model.words import normalize, without_style
from ledger.text.quoting import quoted

UNARMED = "unarmed"


class Arm(Struct, frozen=True):
    """The weapon, claw or fist that a blow is struck with."""

    name: str
    item: Item | None = None
    hand: Hand = "carried"
    strike: Strike | None = None
    """Set for a natural attack."""
    powers: tuple[Power, ...] = ()
    """The powers that come with a hit."""


class Blow(Struct, frozen=True):
    """One swing or shot, out of all that an attack command may make."""

    attacker: Combatant
    target: Combatant
    arm: Arm
    command: AttackDetails
    changes: tuple[Change, ...] = ()
    """What the standing rules of both parties made of it before the attack roll."""
    stray: bool = False
    """It is an earlier blow gone astray, so it uses up nothing and has no bonus to hit."""

    @property
    def element(self) -> str | None:
        """Return the element that the GM gave it or, failing that, the natural attack's own."""
        return self.command.element or (self.arm.strike.element if self.arm.strike else None)


class Rolls(Struct):
    """What the dice of a blow have shown. Each is None until it is known."""

    natural: int | None = None
    margin: int | None = None
    hit: bool | None = None
    shown: int | None = None
    """The total of the blow's own damage dice."""
    top: bool | None = None
    damage: int | None = None
    killed: bool | None = None


class BlowInHand(Struct):
    """A blow that is being decided. The ruleset fills it in as it goes, and standing rules read it."""

    blow: Blow
    rolls: Rolls = field(default_factory=Rolls)
    check: Check | None = None
    """The attack roll's, if it was one die against a number."""
    plan: DamagePlan | None = None
    later: list[Callable[[], None]] = []
    """What rules have left to do once the blow's own dice are rolled."""
    moments: list[Moment] = []
    """Those that it has come to."""
    waits: bool = False
    """It has hit, and waits for its attacker's choice."""

    def do_what_was_put_off(self) -> None:
        while self.later:
            self.later.pop(0)()

    def note_attack_roll(self, check: Check | None, face: int | None, hit: bool) -> None:
        """Keep what the attack die showed. On a die larger than a d20, 20 or more counts as a natural 20."""
        self.check, self.rolls.hit = check, hit
        if check and face is not None:
            self.rolls.natural, self.rolls.margin = min(D20.sides, face), face - check.gap


def routine(one: Combatant, command: AttackDetails) -> list[Strike | Item | None]:
    """Return the means of each blow that one attacker makes, before any that standing rules add.

    None, like an armed strike, means whatever is in hand when the blow falls.
    """
    if command.using:
        named = _named(one, command.using)
        if not (isinstance(named, Strike) and named.routine):
            return [named]
        return [strike for strike in one.sheet.strikes if strike.routine == named.routine for _ in range(strike.count)]
    usual = [strike for strike in one.sheet.strikes if not strike.alternative]
    if not usual or (one.hands.main and not any(strike.armed for strike in usual)):
        return [None]
    return [strike for strike in usual for _ in range(strike.count)]


def is_weapon(state: State, item: Item) -> bool:
    return item.name in state.rules.weapons or item.damage is not None


def takes_a_weapon(one: Combatant, command: AttackDetails) -> bool:
    """Return True if any blow of the attack is made with the weapon in hand."""
    return any(means is None or (isinstance(means, Strike) and means.armed) for means in routine(one, command))


def arm_for(one: Combatant, means: Strike | Item | None) -> Arm:
    """Return what one entry of a routine is struck with. Refuse if that weapon is broken or on the ground."""
    if means is None:
        return Arm(one.hands.main.name, one.hands.main, "main") if one.hands.main else Arm(UNARMED)
    if isinstance(means, Strike) and not means.armed:
        return Arm(means.name, strike=means, powers=means.on_hit)
    if isinstance(means, Strike):
        # The poison is on the blade, and not on the fist of one who has lost it.
        return replace(arm_for(one, None), powers=means.on_hit if one.hands.main else ())
    if means.name == UNARMED:
        return Arm(UNARMED)
    hands = one.hands
    owned: list[tuple[Hand, Item | None]] = [("main", hands.main), ("offhand", hands.offhand)]
    owned += [("carried", item) for item in hands.carried]
    alike = [(hand, item) for hand, item in owned if item and _are_alike(item, means)]
    exact = [(hand, item) for hand, item in alike if str(item) == str(means)]
    if found := exact or (alike if means == Item(means.name) else []):
        hand, item = found[0]
        return Arm(means.name, item, hand)
    if any(_are_alike(lying.item, means) for lying in one.dropped):
        raise Refusal(f"{one.name}'s {means.name} is on the ground.", f"Fetch it with: pickup {quoted(one.name)}")
    if any(_are_alike(item, means) for item in one.broken):
        raise Refusal(f"{one.name}'s {means.name} is broken.", f"Take another with: wield {quoted(one.name)} WEAPON")
    return Arm(means.name, means)


def first_blow(state: State, command: AttackDetails) -> Blow:
    """Return the first attacker's first blow at the first target."""
    attacker = state.on_stage[command.attackers[0]]
    return Blow(attacker, state.on_stage[command.targets[0]], arm_for(attacker, routine(attacker, command)[0]), command)


def _are_alike(item: Item, other: Item) -> bool:
    """Return True for items of one kind. A shortsword is the same item whether it cuts or fences."""
    return without_style(item.name) == without_style(other.name)


def _named(one: Combatant, using: Item) -> Strike | Item:
    """Return the combatant's own attack of that name if there is one, and otherwise the item."""
    for strike in one.sheet.strikes:
        if normalize(strike.name) == normalize(using.name) and (strike.routine or not strike.armed):
            return strike
    return using
