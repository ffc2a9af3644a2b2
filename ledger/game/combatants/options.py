"""The options that `add`, `meet` and `plan` share."""

from collections.abc import Mapping
from typing import Any

from ledger.declaring import completions
from ledger.declaring.options import olde_option
from ledger.declaring.parameters import option, together

sheet_options = together(
    option("--count", metavar="N|DICE", help="How many. They are numbered: orc1, orc2."),
    option("--appearing", is_flag=True, help="Roll how many, with the book's dice."),
    option("--as", "as_", metavar="NAME", help="What to call them, in place of the book's name."),
    option("--no-book", is_flag=True, help="Take nothing from the book, though it has the name."),
    option(
        "--side",
        suggest=("party", "foes"),
        help="party, foes or a third side. Unless given, hirelings and added characters are party, and the rest foes.",
    ),
    option("--played-by", metavar="PLAYER", help="Who plays them."),
    option(
        "--dice",
        metavar="table|tool",
        suggest=("table", "tool"),
        help="With table, the tool never rolls their dice unasked.",
    ),
    option("--class", "class_", metavar="CLASS", complete=completions.class_, help="Such as fighter or elf."),
    option("--level", metavar="N", help="1 unless given."),
    option("--hd", metavar="HD", help="Hit dice: 2, 4+1, 1-1 or 1/2. 1 unless given."),
    option("--hp", metavar="N|DICE", help="Hit points. Rolled unless given."),
    option("--max-hp", metavar="N", help="For one who joins already hurt."),
    option("--str", "str_", metavar="N", help="Strength, 10 unless given."),
    option("--dex", metavar="N", help="Dexterity, 10 unless given."),
    option("--int", "int_", metavar="N", help="Intelligence: a magic-user's and an elf's XP."),
    option("--wis", metavar="N", help="Wisdom: saves against spells and wands, and a cleric's XP."),
    option("--con", metavar="N", help="Constitution: each hit die."),
    option("--cha", metavar="N", help="Charisma: reactions."),
    option("--save-mod", metavar="N", help="Added to every save, as by a ring."),
    option("--earned", metavar="N", help="Their XP so far. Otherwise, what their level needs."),
    option("--hireling", is_flag=True, help="In the party, for half a share."),
    option(
        "--employer", metavar="NAME", complete=completions.name, help="Whose hireling. Their CHA gives the loyalty."
    ),
    option("--wage", metavar="SUM", help='For a day: 1, or "5 sp".'),
    option(
        "--share",
        metavar="SHARE",
        suggest=("none", "half", "full"),
        help="Of treasure: none, half, full or a percentage.",
    ),
    option("--armor", complete=completions.armor, help="The suit that they wear."),
    option("--helm", is_flag=True, help="A helmet, for the rules that ask."),
    option("--ac", metavar="N", help="Descending AC: the total, with the gear named here."),
    option("--aac", metavar="N", help="The same, ascending."),
    option("--thac0", metavar="N", help="In place of the table's."),
    option("--save-as", metavar="F2", help="A class and level."),
    option("--morale", metavar="N", help="From 2 to 12."),
    option("--xp", metavar="N", help="What a foe is worth, or what a party member has earned."),
    option("--damage", metavar="DICE", help="With --wield, that weapon's dice. Alone, a natural attack."),
    option("--trait", multiple=True, complete=completions.trait, help="Such as undead. It may repeat."),
    option("--carry", multiple=True, metavar="ITEM", complete=completions.weapon, help="It may repeat."),
    option("--wield", metavar="WEAPON", complete=completions.weapon, help='Such as mace or "sword +1".'),
    option("--offhand", metavar="ITEM", complete=completions.offhand, help="A shield, weapon or torch."),
    option("--grip", metavar="one|two", suggest=("one", "two"), help="How many hands are on the weapon."),
    olde_option("--brawn", metavar="N", help="From 1 to 20."),
    olde_option("--finesse", metavar="N", help="From 1 to 20."),
    olde_option("--nerve", metavar="N", help="From 1 to 20."),
    olde_option("--training", multiple=True, metavar="axe=1", help="It may repeat."),
)


def fields_of(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return the options that were given, as pairs of a field's name and its text."""
    return [
        (key.rstrip("_"), "yes" if text is True else text)
        for key, given in options.items()
        for text in (given if isinstance(given, tuple) else [given])
        if text is not None and text is not False
    ]
