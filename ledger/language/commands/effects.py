"""Spells, traps, rest and everything else that is not a blow."""

from typing import get_args

import click

from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import OneOf, dice_option, element_option, mod_option, takes_faces
from ledger.language.words import values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import matches
from ledger.language.words.names import new_name
from ledger.model import limits
from ledger.model.commands import Bandage, Heal, Hurt, Mark, Save, Unmark, Wait
from ledger.model.effects import Condition
from ledger.model.refusal import Refusal
from ledger.model.rulebook import SaveCategory
from ledger.model.words import fold

_CATEGORY = OneOf(
    get_args(SaveCategory),
    poison="death",
    deathray="death",
    stone="paralysis",
    petrification="paralysis",
    rods="spells",
)
_LAID_LOW = ("asleep", "sleep", "paraly", "held", "unconscious", "petrified")
_MENDING = ("regen", "heal")
_names = click.argument("names", shell_complete=completion.names)
_save_mod = mod_option("--save-mod", "Added to each save.")
_by = click.option("--by", metavar="NAME", shell_complete=completion.name, help="Who did it. It takes their round.")


@play('hurt brom 4 --label "pit trap"', "hurt ogre 1d6+1 5 --by mira")
@_names
@click.argument("amount")
@takes_faces
@_by
@click.option("--save", type=_CATEGORY, help="Each who saves takes nothing.")
@click.option("--half", is_flag=True, help="Each who saves takes half.")
@_save_mod
@element_option
@click.option("--magic", is_flag=True, help="It harms those whom only magic can.")
def hurt(
    find: Finder,
    names: str,
    amount: str,
    *,
    by: str | None,
    save: SaveCategory | None,
    half: bool,
    save_mod: int,
    element: str | None,
    magic: bool,
) -> Hurt:
    """Deal damage from a spell, a trap or anything else. Dice are rolled once for all, and no armour applies."""
    if half and not save:
        raise Refusal("--half is for those who save.", "Add --save and its category, as in --save spells.")
    return Hurt(find.many(names), values.amount(amount, "Damage"), find.maybe(by), save, half, element, magic, save_mod)


@play("heal party 2")
@_names
@click.argument("amount")
@takes_faces
@click.option("--magic", is_flag=True, help="It also closes bleeding wounds.")
@_by
def heal(find: Finder, names: str, amount: str, magic: bool, by: str | None) -> Heal:
    """Give back hit points, up to the most. It does not raise the dead."""
    return Heal(find.many(names), values.amount(amount, "Healing"), magic, find.maybe(by))


@play("bandage brom --by sly")
@click.argument("name", shell_complete=completion.name)
@_by
def bandage(find: Finder, name: str, by: str | None) -> Bandage:
    """Spend a round closing all of someone's bleeding wounds."""
    return Bandage(find.one(name), find.maybe(by))


@play('mark party blessed --mod 1 --lasts "6 turns"', 'mark ogre burning --each-round 1d8 --lasts "2 rounds"')
@_names
@click.argument("condition", metavar="LABEL", shell_complete=completion.label)
@takes_faces
@click.option("--lasts", metavar='"2d4 turns"', help="Otherwise it lasts until `unmark`.")
@_by
@click.option("--save", type=_CATEGORY, help="Each who saves is spared.")
@_save_mod
@click.option("--helpless", is_flag=True, help="They count as unconscious.")
@mod_option("--mod", "Added to their attack rolls.")
@mod_option("--ac-mod", "Makes their AC that much better.")
@click.option("--each-round", metavar="DICE", help="Damage as each round starts.")
@element_option
@click.option("--each-round-heal", metavar="DICE", help="Healing as each round starts.")
def mark(
    find: Finder,
    names: str,
    condition: str,
    *,
    lasts: str | None,
    by: str | None,
    save: SaveCategory | None,
    save_mod: int,
    helpless: bool,
    mod: int,
    ac_mod: int,
    each_round: str | None,
    each_round_heal: str | None,
    element: str | None,
) -> Mark:
    """Put any condition on someone: sleep, paralysis, a blessing, burning oil."""
    if not helpless and fold(condition).startswith(_LAID_LOW):
        find.notes.append("They can still fight. If they are helpless, `undo` and add --helpless.")
    if element and not each_round:
        raise Refusal("--element is for the damage each round.", "Add --each-round and its dice.")
    burning = values.amount(each_round, "Damage") if each_round else None
    if each_round and (each_round.strip().startswith("+") or fold(condition).startswith(_MENDING)):
        find.notes.append("--each-round deals damage. If it should heal, `undo`, and use --each-round-heal.")
    marked = Condition(
        new_name(condition, "label"),
        find.maybe(by),
        helpless,
        mod,
        ac_mod,
        burning,
        element=element,
        heals_each_round=each_round_heal and values.amount(each_round_heal, "Healing"),
        charmed=fold(condition) == "charmed",
    )
    return Mark(find.many(names), marked, values.span(lasts) if lasts else None, save, save_mod)


@play()
@_names
@click.argument("condition", nargs=-1, required=True, metavar="LABEL", shell_complete=completion.label)
def unmark(find: Finder, names: str, condition: tuple[str, ...]) -> Unmark:
    """End a condition."""
    who, text = find.many(names), " ".join(condition)
    found = matches(text, ((each.label, each.label) for one in who for each, _ in find.state.cast[one].conditions))
    return Unmark(who, found[0] if len(found) == 1 else text)


@play("save party breath 12 7 pass")
@_names
@click.argument("category", type=_CATEGORY)
@takes_faces
@mod_option("--mod", "Added to each roll.")
def save(find: Finder, names: str, category: SaveCategory, mod: int) -> Save:
    """Make a saving throw for each one named."""
    return Save(find.many(names), category, mod)


@play("wait 1 day 2 hours")
@click.argument("time", nargs=-1, required=True, metavar="N rounds|minutes|turns|hours|days")
@dice_option
def wait(find: Finder, time: tuple[str, ...]) -> Wait:
    """Let time pass. Timers and bleeding run, and it is refused if someone would die of wounds or poison."""
    return Wait(values.span(" ".join(time)), limits.HARMS)
