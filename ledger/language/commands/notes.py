"""`tally`, `roll`, `note` and `tell`."""

import click

from ledger.dice.notation import tidy
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import dice_option
from ledger.language.words import name_matching, values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import matches
from ledger.language.words.names import new_name
from ledger.model import limits
from ledger.model.combatant import FOES, PARTY
from ledger.model.commands import Note, Roll, Tally, Tell
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import fold

_THE_GM = ("gm", "dm", "referee", FOES)


@play("tally brom gp -15", "tally sly arrows 20")
@click.argument("names", shell_complete=completion.names)
@click.argument("word", metavar="xp|gp|WORD")
@click.argument("amount", metavar="N")
@click.option("--split", is_flag=True, help="Share it out among the living, in place of giving it to each.")
def tally(find: Finder, names: str, word: str, amount: str, split: bool) -> Tally:
    """Add to a running total, for the reports."""
    if amount.isalpha():
        word, amount = amount, word
    number = values.number(amount, "The amount", -limits.NUMBER, limits.NUMBER)
    return Tally(find.many(names), new_name(word, "word").lower(), number, split)


@play("roll d20 -d 14 --by sly", "roll 4d6kh3 --open", prose=True)
@click.argument("expression", nargs=-1, required=True)
@dice_option
@click.option("--by", metavar="NAME", shell_complete=completion.name, help="A combatant, a player, or anyone.")
@click.option("--open", "in_the_open", is_flag=True, help="Let the players see it.")
def roll(find: Finder, expression: tuple[str, ...], by: str | None, in_the_open: bool) -> Roll:
    """Roll any dice, or write down a roll: d20, d%, 4d6kh3, 1d8!, 2d6×10, 2-8.

    Only you see it, unless it is --open, or --by someone who is not a foe.
    """
    dice, roller = tidy(" ".join(expression)), _roller(find.state, by) if by else None
    if in_the_open:
        return Roll(dice, roller, "players")
    return Roll(dice, roller, "gm" if roller is None or _is_the_gms(find.state, roller) else None)


def _roller(state: State, typed: str) -> str:
    """Return a combatant's id, a player's name, or else the name as it was typed."""
    cast = state.cast.values()
    players = [one.sheet.player for one in cast if one.sheet.player and fold(one.sheet.player) == fold(typed)]
    # Any name will do here, so Dan is not taken for Daniel.
    named = [one.id for one in cast if fold(one.name) == fold(typed)]
    short = matches(typed, ((one.name, one.id) for one in cast)) if typed[-1].isdigit() else []
    return next(iter([*named, *players, *(short if len(short) == 1 else [])]), None) or new_name(typed)


def _is_the_gms(state: State, roller: str) -> bool:
    """Return True if the roller is the GM or a foe, or is a name that may stand for a foe and for none of the party."""
    if one := state.find(roller):
        return one.side != PARTY or one.sheet.secret
    ours = [name for one in state.everyone if one.side == PARTY for name in (one.name, one.sheet.player) if name]
    theirs = [name for one in state.everyone if one.side != PARTY for name in (one.name, one.side)]
    if fold(roller) in map(fold, ours):
        return False
    return fold(roller) in _THE_GM or bool(
        name_matching.find_combatants(roller, [*theirs, *state.secrets.names.values()])
    )


@play("note the priest is lying", prose=True)
@click.argument("text", nargs=-1, required=True)
def note(find: Finder, text: tuple[str, ...]) -> Note:
    """Write something down for yourself. Players never see it: for them, use `tell`."""
    return Note(_written(text, "note"))


@play("tell the door is barred", "tell the ruling stands --re 21", prose=True)
@click.argument("text", nargs=-1, required=True)
def tell(find: Finder, text: tuple[str, ...]) -> Tell:
    """Tell the players something, on their page and in the recap."""
    return Tell(_written(text, "tell"))


def _written(words: tuple[str, ...], command: str) -> str:
    if not (text := values.prose(" ".join(words), "note")):
        raise Refusal("The note is empty.", f"Type it after `{command}`.")
    return text
