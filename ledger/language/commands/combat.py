"""The commands of a round."""

from dataclasses import dataclass
from typing import Any, get_args

import click

from ledger.dice.notation import tidy
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import (
    OLDE_HEADING,
    OneOf,
    element_option,
    mod_option,
    olde_option,
    takes_faces,
    together,
)
from ledger.language.grammar.syntax import Option
from ledger.language.words import gear, values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import pick_word
from ledger.model.combatant import Stance
from ledger.model.commands import (
    Aim,
    Attack,
    CheckMorale,
    Choice,
    Drop,
    NextRound,
    PickUp,
    Rally,
    TakeStance,
    Then,
    TurnUndead,
    UsePower,
)
from ledger.model.refusal import Refusal
from ledger.model.rulebook import OldeRules
from ledger.model.tables import TORCH

_TORCH_DICE = "1d4"
_AIM = OneOf(get_args(Aim))
attack_options = together(
    mod_option("--mod", "Added to the attack roll."),
    mod_option("--ac-mod", "Makes the target's AC that much better."),
    mod_option("--damage-mod", "Added to the damage."),
    click.option("--damage", metavar="DICE", help="In place of the weapon's. With it, --with takes anything."),
    element_option,
    click.option("--times", type=click.IntRange(1, 100), default=1, metavar="N", help="Multiplies the damage."),
    click.option(
        "--with", "using", metavar="WEAPON|ATTACK", shell_complete=completion.means, help="What to strike with."
    ),
    click.option("--range", "distance", metavar="short|medium|long|FEET", help="Makes it a missile attack."),
    click.option("--cover", type=click.IntRange(0, 4), default=0, metavar="N", help="Takes N from a missile attack."),
    click.option("--formation", is_flag=True, help="The target's large shield is in a wall of them."),
    click.option("--choose", is_flag=True, help="Stop after a hit, for `then`."),
    click.option("--disarm", is_flag=True, help="On a hit, try to disarm in place of damage."),
    click.option("--break", "break_", is_flag=True, help="On a hit, try to break the target's weapon."),
    click.option("--aim", type=_AIM, help="Which of two weapons to disarm or break."),
    mod_option("--maneuver-mod", "Added to the roll to disarm or break."),
    olde_option("--kind", metavar="rushed|normal|aimed|all-out", help="Sets the cost in Action Points."),
    mod_option("--defense-mod", "Added to the defence roll.", cls=Option, heading=OLDE_HEADING),
)


@dataclass(frozen=True)
class AttackOptions:
    """What `attack` and `odds` share."""

    mod: int
    ac_mod: int
    damage_mod: int
    damage: str | None
    element: str | None
    times: int
    using: str | None
    distance: str | None
    cover: int
    formation: bool
    choose: bool
    disarm: bool
    break_: bool
    aim: Aim | None
    maneuver_mod: int
    kind: str | None
    defense_mod: int

    def attack(self, find: Finder, attackers: str, targets: str) -> Attack | UsePower:
        chosen = self.choose + self.disarm + self.break_
        if chosen > 1:
            raise Refusal("--choose, --disarm and --break do not go together.", "Keep one.")
        if (self.aim or self.maneuver_mod) and not chosen:
            find.notes.append("--aim and --maneuver-mod count only for a disarm or a break.")
        rules, who, kind = find.state.rules, find.many(attackers), self.kind
        group = [find.state.cast[one] for one in who]
        if self.using and (power := gear.power(group, self.using)):
            return UsePower(who[0], power, find.many(targets))
        using = gear.means(rules, group, self.using, bool(self.damage)) if self.using else None
        torch = using is not None and using.name == TORCH
        return Attack(
            who,
            find.many(targets),
            using=using,
            choice=None if self.choose else "disarm" if self.disarm else "break" if self.break_ else "damage",
            aim=self.aim or "main",
            damage=tidy(self.damage) if self.damage else _TORCH_DICE if torch and TORCH not in rules.weapons else None,
            element=self.element or ("fire" if torch else None),
            range=values.distance(self.distance) if self.distance else None,
            kind=pick_word(kind, rules.attacks, "kind of attack") if kind and isinstance(rules, OldeRules) else kind,
            mod=self.mod,
            ac_mod=self.ac_mod,
            damage_mod=self.damage_mod,
            maneuver_mod=self.maneuver_mod,
            defense_mod=self.defense_mod,
            times=self.times,
            cover=self.cover,
            formation=self.formation,
        )


@play("round", "round -d party=5 -d foes=2", "round --surprised foes")
@takes_faces
@click.option("--surprised", metavar="NAMES", shell_complete=completion.names, help="They sit this round out.")
def round_(find: Finder, surprised: str | None) -> NextRound:
    """Start the next round: bleeding, timers, initiative, and the order of play.

    Bare faces go to the sides, or under individual initiative the combatants, in the order added.
    There a group or a side may share one die, as in -d orcs=5, and each adds their own DEX.
    """
    return NextRound(find.many(surprised) if surprised else ())


@play(
    "attack brom o1",
    "attack brom o1 hit =5",
    "attack brom o1 15 12 --disarm",
    "attack orc* brom,sly",
    "attack sly o2 --with dagger --range 15",
)
@click.argument("attackers", shell_complete=completion.names)
@click.argument("targets", shell_complete=completion.names)
@takes_faces
@attack_options
def attack(find: Finder, attackers: str, targets: str, **options: Any) -> Attack | UsePower:
    """Attack. Type the faces that the table rolled, in order, and the tool rolls the rest.

    In place of a face, =5 is an announced total, hit and miss are outcomes, and _ lets the tool roll. A monster makes
    its whole routine, and a group of attackers is dealt round the targets.
    """
    return AttackOptions(**options).attack(find, attackers, targets)


@play("then damage 4", "then break --aim offhand")
@click.argument("choice", type=OneOf(get_args(Choice)))
@takes_faces
@mod_option("--mod", "Added to that roll.")
@click.option("--aim", type=_AIM, help="Which of two weapons.")
def then(find: Finder, choice: Choice, mod: int, aim: Aim | None) -> Then:
    """After `attack --choose` has hit: roll damage, or try to disarm or break instead."""
    return Then(choice, mod, aim)


@play()
@click.argument("name", shell_complete=completion.name)
@click.argument("stance", type=OneOf(get_args(Stance)))
def stance(find: Finder, name: str, stance: Stance) -> TakeStance:
    """With two weapons: roll damage twice and keep the higher, or parry as with a shield."""
    return TakeStance(find.one(name), stance)


@play()
@click.argument("name", shell_complete=completion.name)
@click.option("--offhand", is_flag=True, help="What is in the other hand.")
def drop(find: Finder, name: str, offhand: bool) -> Drop:
    """Let the weapon in hand fall."""
    return Drop(find.one(name), "offhand" if offhand else "main")


@play("pickup sly dagger")
@click.argument("name", shell_complete=completion.name)
@click.argument("item", nargs=-1, metavar="[ITEM]", shell_complete=completion.dropped)
def pickup(find: Finder, name: str, item: tuple[str, ...]) -> PickUp:
    """Spend the round fetching the weapon last dropped, or any that is named. It goes back to the hand it left."""
    lying = {str(each.item): each.item for one in find.state.cast.values() for each in one.dropped}
    return PickUp(find.one(name), lying[pick_word(" ".join(item), lying, "dropped weapon")] if item else None)


@play("morale orc* --mod -1")
@click.argument("names", shell_complete=completion.names)
@takes_faces
@mod_option("--mod", "Added to the score, so +1 is steadier.")
def morale(find: Finder, names: str, mod: int) -> CheckMorale:
    """Roll 2d6 once, against each one's score. Those who fail are routed."""
    return CheckMorale(find.many(names), mod)


@play()
@click.argument("names", shell_complete=completion.names)
def rally(find: Finder, names: str) -> Rally:
    """End a rout."""
    return Rally(find.many(names))


@play("turn odo skeletons 4 4 2 3", "turn odo foes =9 =5")
@click.argument("name", shell_complete=completion.name)
@click.argument("targets", shell_complete=completion.names)
@takes_faces
def turn(find: Finder, name: str, targets: str) -> TurnUndead:
    """Turn the undead: 2d6 against each kind, and then 2d6 for how many hit dice, the weakest first."""
    return TurnUndead(find.one(name), find.many(targets))
