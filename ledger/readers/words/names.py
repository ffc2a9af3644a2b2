"""Finds combatants by the names that people type."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model import limits
from ledger.model.combatant import FOES, PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.words import listed, normalize, plurals
from ledger.readers.words import name_matching
from ledger.readers.words.matching import nearest, numbered
from ledger.text.lines import roster
from ledger.text.quoting import quoted

_RANGE = re.compile(r"(.*\D)([0-9]{1,6})\s*[-–—]\s*([0-9]{1,6})", re.DOTALL)


class RollCall:
    """Finds names among those who are `present`.

    The `others` cannot be named. If one of them is, the refusal says that they are `elsewhere`.
    """

    def __init__(self, present: Collection[Combatant], others: Collection[Combatant] = (), elsewhere: str = "") -> None:
        self.present = present
        self.others = others
        self.elsewhere = elsewhere

    def one(self, text: str, group_hint: bool = False) -> Combatant:
        """Return the one combatant meant, or raise a Refusal. With `group_hint`, that may suggest a star for all."""
        wanted = normalize(text)
        for one in self.present:
            if normalize(one.sheet.name) == wanted:
                return one
        # Dan, off stage, must not be taken for Daniel.
        away = self._away(wanted)
        found = [] if away else _members_matching(name_matching.find_combatants, text, self.present)
        if len(found) == 1:
            return found[0]
        if found:
            starred = group_hint and _members_matching(name_matching.find_starred, text, self.present)
            hint = f"Type more of the name, or {text}* for all of them." if starred else "Type more of the name."
            raise Ambiguous(f'"{text}" could be {listed([one.name for one in found], "or")}.', hint)
        if len(away := away or _members_matching(name_matching.find_combatants, text, self.others)) == 1:
            raise Refusal(f"{away[0].name} is {self.elsewhere.format(name=quoted(away[0].name))}")
        hint = nearest(text, (one.name for one in self.present))
        raise Refusal(f'Nobody here is called "{text}".', hint or "`status` shows who is; `add` brings someone in.")

    def many(self, text: str) -> tuple[Id, ...]:
        """Return the ids meant by a name, a side, orc*, o1-4, or a list of those with commas."""
        parts = [part.strip() for part in text.split(",") if part.strip()] or [text]
        return tuple(dict.fromkeys(one.id for part in parts for one in self._group(part)))

    def _away(self, wanted: str) -> list[Combatant]:
        """Return the absent members of the party who have exactly this folded name."""
        return [one for one in self.others if normalize(one.name) == wanted and one.side == PARTY]

    def _group(self, text: str) -> list[Combatant]:
        wanted = normalize(text)
        if (span := _RANGE.fullmatch(text)) and not any(one.name.casefold() == text.casefold() for one in self.present):
            low, high = sorted((int(span[2]), int(span[3])))
            limits.at_most(limits.CAST, high - low, "names in a range")
            return [self.one(f"{span[1]}{number}") for number in range(low, high + 1)]
        if wanted.endswith("*"):
            group = _members_matching(name_matching.find_starred, wanted[:-1], self.present)
            if not group:
                raise Refusal(
                    f'No name here begins with "{text[:-1]}".', nearest(text, (one.name for one in self.present))
                )
            return group
        if named := [one for one in self.present if normalize(one.sheet.name) == wanted]:
            return named
        if side := [one for one in self.present if normalize(one.sheet.side) == wanted]:
            # A charmed foe is no longer one of "the foes", unless there are no others.
            return [one for one in side if one.side == PARTY or not one.charmed] or side
        if wanted in (PARTY, FOES):
            raise Refusal(f"Nobody here is on the side of the {wanted}.", "`status` shows who is here.")
        if wanted.endswith("s") and (plural := [one for one in self.present if _stem(one) == wanted[:-1]]):
            return plural
        if not self._away(wanted) and (kind := _members_matching(name_matching.find_one_kind, text, self.present)):
            return kind
        return [self.one(text, group_hint=True)]


def on_stage(state: State) -> RollCall:
    """Return the roll call of those on stage."""
    return RollCall(state.on_stage.values(), state.offstage.values(), "off stage. Bring them back with: enter {name}")


def name_for(state: State, group: Sequence[Combatant]) -> str:
    """Return the text that names just these in a line: their side, kind or range if one fits, or else a list."""
    each = ",".join(one.name for one in group)
    kind = name_matching.without_number(group[0].name)
    kinds = plurals(kind) if kind != group[0].name else []
    shorter = [group[0].side, *kinds, roster(one.name for one in group).replace(", ", ",")]
    for text in shorter if len(group) > 1 else ():
        with suppress(Refusal):
            if {*on_stage(state).many(text)} == {one.id for one in group}:
                return text
    return each


def _members_matching(matching: name_matching.WayToMatch, text: str, group: Collection[Combatant]) -> list[Combatant]:
    """Return the members of the group whose names the matching function finds."""
    found = set(matching(text, [one.sheet.name for one in group]))
    return [one for one in group if one.sheet.name in found]


def _stem(one: Combatant) -> str | None:
    split = numbered(normalize(one.name))
    return split[0] if split else None


def new_name(text: str, what: str = "name") -> str:
    """Return the name with its spaces tidied. Refuse one that is empty or too long, or would be read as a group."""
    name = " ".join(text.split())
    limits.at_most(limits.NAME, len(name), f"characters in a {what}", "Shorten it.")
    if not normalize(name):
        raise Refusal(f"The {what} is empty.", "Give one with at least one letter.")
    if "," in name or name.endswith("*"):
        raise Refusal(f'The {what} "{name}" has a comma or a star, which are for naming groups.', "Leave it out.")
    return name
