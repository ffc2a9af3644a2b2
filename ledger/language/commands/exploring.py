"""The time between fights, and how a meeting begins."""

import re
from typing import Literal

import click

from ledger.language.book import entries, wandering
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import OneOf, dice_option, mod_option, takes_faces
from ledger.language.words import values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import the_one
from ledger.language.words.name_matching import by_whole_name, find_titles_in_line
from ledger.language.words.splitting import line_of
from ledger.model import limits
from ledger.model.book import WanderingTable
from ledger.model.commands import CheckSurprise, Explore, Light, React, Rest
from ledger.model.refusal import Refusal

_REST = re.compile(r"(?i)(?:(?:for )?(?:a |the |1 )?(?:(turn)|((?:over)?night))|(?:for )?(a|[0-9]+)? ?(day|week)s?)?")


@play("explore", "explore 6 -d wandering=3,5,1", 'explore --table "level 1"')
@click.argument("turns", required=False, metavar="[N]")
@takes_faces
@click.option("--table", metavar="NAME|none", shell_complete=completion.table, help="The wandering table, from now on.")
def explore(find: Finder, turns: str | None, table: str | None) -> Explore:
    """Go on for N turns, or one. It stops if wandering monsters come, and says when a rest is due."""
    return Explore(values.number(turns or "1", "The number of turns", 1, limits.EXPLORING), _table(find, table))


def _table(find: Finder, text: str | None) -> WanderingTable | None:
    """It is looked up each time, so that it follows the book."""
    state, in_use = find.state, find.state.exploring.table
    known = entries.entries(state.book, "wandering")
    if text is None:
        if in_use and (found := by_whole_name(in_use, known)):
            return wandering.table(state, known[found[0]])
        if known:
            find.notes.append(
                f"No wandering table is in use. Choose one: {line_of(['explore', '--table', min(known)])}"
            )
        return None
    if text.lower() == "none":
        return None
    if not known:
        raise Refusal("The book has no wandering tables.", "Write yours under [wandering] in a file, for `book load`.")
    fitting = find_titles_in_line(text, known)
    return wandering.table(state, known[the_one(fitting, text, known, "wandering table")])


@play("light odo lantern", "light brom out")
@click.argument("name", shell_complete=completion.name)
@click.argument(
    "source",
    type=OneOf(("torch", "lantern", "out"), lamp="lantern", off="out"),
    default="torch",
    metavar="[torch|lantern|out]",
)
def light(find: Finder, name: str, source: Literal["torch", "lantern", "out"]) -> Light:
    """Light a torch or a lantern, or put it out. It uses a torch or a flask of oil, if theirs are counted."""
    return Light(find.one(name), None if source == "out" else source)


@play("rest", "rest 2 days 1 3", faces_after="words")
@click.argument("words", nargs=-1, metavar="[night|N days] [FACES]")
@dice_option
def rest(find: Finder, words: tuple[str, ...]) -> Rest:
    """Rest for a turn; for a night, which restores spells; or for days, which also heal and use rations."""
    if not (found := _REST.fullmatch(" ".join(words))):
        raise Refusal(
            f'"{" ".join(words)}" is no kind of rest.', "Type `rest`, `rest night` or `rest 3 days`, or else `wait`."
        )
    _, night, number, unit = found.groups()
    count = values.number(number, "The length of the rest", 1, limits.DAYS_OF_REST) if (number or "").isdigit() else 1
    return Rest(bool(night), count * (7 if unit.lower() == "week" else 1) if unit else 0)


@play("surprise 5 2")
@takes_faces
def surprise(find: Finder) -> CheckSurprise:
    """Roll 1d6 for each side, in the order added. A side that is surprised sits out the next round."""
    return CheckSurprise()


@play("react", "react orcs --by brom 4 4", faces_after="names")
@click.argument("names", nargs=-1, metavar="[NAMES] [FACES]", shell_complete=completion.names)
@dice_option
@click.option("--by", metavar="NAME", shell_complete=completion.name, help="Who speaks. Their CHA counts.")
@mod_option("--mod", "Added to the roll.")
def react(find: Finder, names: tuple[str, ...], by: str | None, mod: int) -> React:
    """Roll 2d6 for how monsters take to the party. Players do not see it."""
    return React(find.many(",".join(names)) if names else (), find.maybe(by), mod)
