"""`give` and `use`."""

import re
from contextlib import suppress

import click
from msgspec.structs import replace

from ledger.language.book import naming
from ledger.language.book.entries import could_be, entries
from ledger.language.book.items import item
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import dice_option
from ledger.language.words import gear, values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import did_you_mean
from ledger.language.words.name_matching import by_whole_name
from ledger.language.words.things import thing_name
from ledger.model import limits
from ledger.model.combatant import XP, Combatant, Item
from ledger.model.commands import Give, UseItem, UsePower
from ledger.model.effects import Power
from ledger.model.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.words import listed, singular
from ledger.rules.quoting import quoted

_COUNT = re.compile(r"(?i)(?:([-+]?[0-9][0-9,]*)\s*[x×]?|an?)\s+(.+)")


@play("give party 6 torches", 'give sly "sword +1" --from brom', "give sly -3 arrows")
@click.argument("names", shell_complete=completion.names)
@click.argument("words", nargs=-1, required=True, metavar="[N] ITEM", shell_complete=completion.thing)
@click.option("--from", "giver", metavar="NAME", shell_complete=completion.name, help="Who hands it over.")
def give(find: Finder, names: str, words: tuple[str, ...], giver: str | None) -> Give:
    """Give each one named things to count, or a weapon to carry.

    Once counted, arrows, bolts, stones, torches, oil and rations are used up by shooting, `light` and `rest`.
    """
    text, rules = " ".join(words), find.state.rules
    # The +1 of "+1 sword" is no count.
    found = None if text.startswith("+") and _gear(rules, text) else _COUNT.fullmatch(text)
    count = values.number(found[1] or "1", "The count", -limits.NUMBER, limits.NUMBER) if found else 1
    text = found[2] if found else text
    thing = _gear(rules, text) or _counted_as(find.state, text)
    if thing == XP:
        raise Refusal("Experience is not handed over.", f"Type: award {quoted(names)} --xp {count}")
    if count < 1 and (giver or isinstance(thing, Item)):
        raise Refusal(f"Nobody can hand over {count} of it.", "Give a count of 1 or more.")
    return Give(find.many(names), count, thing, find.maybe(giver))


@play("use medusa gaze party", "use brom potion 4", "use odo holy water ghoul1", faces_after="words")
@click.argument("name", shell_complete=completion.name)
@click.argument(
    "words", nargs=-1, required=True, metavar="POWER|ITEM [TARGETS] [FACES]", shell_complete=completion.using
)
@dice_option
def use(find: Finder, name: str, words: tuple[str, ...]) -> UsePower | UseItem:
    """Use a power that takes no blow, such as breath or a gaze, or use up a thing, such as a potion.

    Damage is rolled once, and then each one saves. With no targets, an item acts on its user.
    """
    one = find.on_stage.one(name)
    powers, known = [each.name for each in one.sheet.powers], entries(find.state.book, "items")
    # Whatever fits the most words wins, and of those a power, then a thing that they have.
    choices = [naming.leading(words, names, find) for names in (powers, one.items, known)]
    choices += [_had_by_another_name(find.state, one, words)]
    found, count = max(choices, key=lambda choice: choice[1])
    if not found:
        raise _no_such_thing(one, " ".join(words), [*powers, *one.items])
    if len(found) > 1:
        raise could_be(" ".join(words[:count]), found, "Type more of its name.")
    targets = naming.targets(find, words[count:])
    if found[0] in powers:
        return UsePower(one.id, found[0], targets)
    thing = _item(find.state, one, found[0])
    if targets and not thing.effect:
        find.notes.append(f"The book has no figures for {thing.name}, so nothing befalls them. See: book items")
    return UseItem(one.id, thing, targets)


def _had_by_another_name(state: State, one: Combatant, words: tuple[str, ...]) -> tuple[list[str], int]:
    """A flask of oil is counted as oil."""
    for count in range(len(words), 0, -1):
        with suppress(Refusal):
            if (thing := thing_name(state, " ".join(words[:count]))) in one.items:
                return [thing], count
    return [], 0


def _no_such_thing(one: Combatant, text: str, usable: list[str]) -> Refusal:
    if not usable:
        hint = "Monsters get powers from `meet`, and things are counted by `give`. Else use `hurt` or `mark`."
        return Refusal(f"{one.name} has no power or thing to use.", hint)
    hint = did_you_mean(text, usable) or f"Choose from {listed(usable, 'or')}."
    return Refusal(f'{one.name} has no power or thing called "{text[: limits.NAME]}".', hint)


def _item(state: State, one: Combatant, name: str) -> Power:
    """Under the name by which they count it."""
    known = entries(state.book, "items")
    if not (found := by_whole_name(name, known)):
        return Power(name)
    power = item(state, known[found[0]])
    had = by_whole_name(name, one.items) or by_whole_name(power.name, one.items)
    return replace(power, name=had[0]) if had else power


def _counted_as(state: State, text: str) -> str:
    """An item of the book's goes by the book's name, unless some are already counted under another."""
    name = thing_name(state, text)
    if not (found := by_whole_name(name, entries(state.book, "items"))):
        return name
    return (by_whole_name(name, [thing for one in state.cast.values() for thing in one.items]) or found)[0]


def _gear(rules: Rulebook, text: str) -> Item | None:
    """A weapon or a shield. A torch can be held too, but is for counting."""
    items = (gear.anything(rules, each) for each in (text, singular(text)))
    return next((item for item in items if item.name in rules.weapons or "shield" in item.name.split()), None)
