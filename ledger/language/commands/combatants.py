"""`add`, `wield`, `set`, `leave` and `enter`."""

from collections.abc import Iterable
from typing import Any, get_args

import click
from msgspec import UNSET

from ledger.language.commands.sheet_options import fields_of, sheet_options
from ledger.language.files.rosters import read_roster
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import OneOf, dice_option, encoding_option
from ledger.language.grammar.paths import TypedPath
from ledger.language.sheets import sheet_fields
from ledger.language.sheets.newcomers import read_newcomers
from ledger.language.sheets.revisions import read_reveal, read_set
from ledger.language.words import gear
from ledger.language.words.finder import Finder
from ledger.model.combatant import Absence, Combatant
from ledger.model.commands import Add, Enter, Grasp, Leave, Reveal, Set, Wield
from ledger.model.refusal import Ambiguous, Refusal
from ledger.model.words import fold, listed
from ledger.rules.quoting import quoted


@play(
    "add Brom --class fighter --level 3 --hp 18 --armor chain --wield mace --offhand shield",
    "add --from party.csv",
)
@click.argument("name", required=False)
@click.argument("stat_line", nargs=-1, metavar="[STAT-LINE]")
@click.option("--from", "roster", type=TypedPath(), help="A roster as CSV or TSV. Its columns are these options.")
@encoding_option
@sheet_options
@dice_option
def add(
    find: Finder,
    name: str | None,
    stat_line: tuple[str, ...],
    roster: str | None,
    encoding: str | None,
    count: str | None,
    **options: Any,
) -> Add:
    """Bring in a character or monsters. A stat line may be pasted from a module, and options win over it."""
    from ledger.language.book.hints import meet_would_do_more, meet_would_do_more_for

    fields = fields_of(options)
    if roster and not (name or count):
        added = read_roster(find.state, find.folder / roster, encoding, fields, find.notes)
        find.notes += meet_would_do_more_for(find.state, added)
        return Add(tuple(added))
    if name is None or roster:
        raise Refusal("`add` takes a name, or else --from FILE.", 'For example: add orc --count 3 "AC 6, HD 1"')
    if encoding:
        raise Refusal("--encoding is for a roster, given with --from.", "Leave it out.")
    added = read_newcomers(find.state, name, count, " ".join(stat_line), fields, find.notes)
    find.notes += meet_would_do_more(find.state, added[0], " ".join(stat_line), fields_of({"count": count} | options))
    return Add(tuple(added))


@play('wield brom "battle axe" --grip one', "wield sly --offhand none")
@click.argument("name", shell_complete=completion.name)
@click.argument("weapon", nargs=-1, metavar="[WEAPON]", shell_complete=completion.weapon)
@click.option("--offhand", metavar="ITEM|none", shell_complete=completion.offhand, help="A shield, weapon or torch.")
@click.option("--grip", metavar="one|two", help="How many hands are on the weapon.")
def wield(find: Finder, name: str, weapon: tuple[str, ...], offhand: str | None, grip: str | None) -> Wield:
    """Take up any weapon, carried or not, and stow the old one. The off hand keeps what it held if it can."""
    if not (weapon or offhand or grip):
        raise Refusal("`wield` needs a weapon.", f"For example: wield {quoted(name)} sword")
    rules = find.state.rules
    main = gear.weapon(rules, " ".join(weapon)) if weapon else UNSET
    second = gear.for_offhand(rules, offhand) if offhand else UNSET
    return Wield(find.one(name), Grasp(main, second, sheet_fields.two_hands(grip) if grip else None))


@play("set goblin4 name=Snik side=party", 'set brom hp=1 --reason "the amulet saves him"')
@click.argument("names", shell_complete=completion.names)
@click.argument("fields", nargs=-1, required=True, metavar="FIELD=VALUE...", shell_complete=completion.field)
@dice_option
def set_(find: Finder, names: str, fields: tuple[str, ...]) -> Set | Reveal:
    """Rule on a sheet, or gain a level. The fields are name, hp, max_hp, state, secret, and `add`'s options.

    A sign makes a change of hp or max_hp: hp=+2, max_hp=+1d8, max_hp=-3. Any other number is the new figure.
    """
    try:
        return read_set(find.state, find.many(names), fields)
    except Ambiguous:
        raise
    except Refusal:
        if reveal := read_reveal(find.state, names, fields):
            return reveal
        raise


@play("leave sly")
@click.argument("names", shell_complete=completion.names)
@click.option(
    "--as",
    "absence",
    type=OneOf(get_args(Absence), prisoner="captive", captured="captive"),
    default="absent",
    help="The fled and captive count as defeated.",
)
def leave(find: Finder, names: str, absence: Absence) -> Leave:
    """Send someone off stage, with their hit points and gear."""
    return Leave(find.many(names), absence, together=_is_a_side(names, find.state.cast.values()))


@play()
@click.argument("names", shell_complete=completion.absent)
def enter(find: Finder, names: str) -> Enter:
    """Bring someone back on stage, as they left it. A side's name brings back the living who left with it."""
    named = [find.state.offstage[who] for who in find.off_stage(names)]
    if not _is_a_side(names, named):
        return Enter(tuple(one.id for one in named))
    if not (living := [one for one in named if not one.dead]):
        raise Refusal("All of them who are off stage are dead.", "To bring back a body, name its owner.")
    coming = [one for one in living if one.left_with_side] or living
    if staying := [one.name for one in living if one not in coming]:
        find.notes.append(f"Still off stage, having left apart from the rest: {listed(staying)}.")
    return Enter(tuple(one.id for one in coming))


def _is_a_side(typed: str, group: Iterable[Combatant]) -> bool:
    return any(fold(one.side) == fold(typed) for one in group)
