"""Reads a rule's `then`."""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ledger.core.hostility import is_hostile
from ledger.model import limits
from ledger.model.facts import Amount, Not, Who
from ledger.model.standing import (
    Adjust,
    Branch,
    Deed,
    ForEach,
    Moment,
    RollOnTable,
    Rule,
    Step,
    TableRow,
    Unit,
)
from ledger.model.words import listed
from ledger.readers.effects.effects import read_effect
from ledger.readers.rules.amounts import Slots
from ledger.readers.rules.effects import as_steps, described
from ledger.readers.rules.facts import FactReader
from ledger.readers.rules.names import GROUPS, Names
from ledger.readers.rules.not_understood import not_understood
from ledger.readers.rules.text import LABEL, QUOTE, Quotes, Unread, bare, inside_brackets, outside_brackets, split
from ledger.readers.words.mistakes import RuleMistake
from ledger.standing.situation import AS_ATTACKER
from ledger.standing.step_words import CHANGES, DEEDS, ROLL_IN_HAND, ChangeWord

_MOST_JOINED, _MOST_ROWS = 8, 100
_ROW = re.compile(r"(-?[0-9]{1,6})(?: ?(?:-|to) ?([0-9]{1,6})|[+↑↓])? ?: ?(.*)")
_ELSE = r",? ?\b(?:else|otherwise)\b[:,]? ?"
_GROUP = re.compile(rf"(?:for )?(?:an? |the |their )?({'|'.join(GROUPS)})\b:? (.+)")
_SAVE_OR = re.compile(r"(?:saves?|must save) against (.+?)( at [-+].+?)?,? or (.+)")
_MARKED = re.compile(rf"(secretly )?marked ({LABEL})(?: \((?:({QUOTE}); ?)?(when .+)\))?(?:(?:,| and) (.+))?")
_BOUND = " while both live"
_ROLLS: dict[Moment, str] = {"attack": "attack dice", "attacked": "attack dice", "hit": "damage dice"}
_ENDINGS: dict[str, Moment] = {
    **dict.fromkeys(("fight ends", "fight end", "end of fight"), "fight end"),
    **dict.fromkeys(("next attack", "next blow"), "attack"),
    **dict.fromkeys(("next check", "next save"), "check"),
    "round begins": "round",
    "next spell": "cast",
    "attacked": "attacked",
    "hurt": "hurt",
    "healed": "healed",
}


class StepReader(FactReader):
    """Reads steps. `;` or a new line parts them, `and` joins a few into one, and brackets group any."""

    def __init__(self, names: Names, quotes: Quotes, when: Moment, name: str, read_line: Callable[[str], Rule]) -> None:
        """`name` labels a mark that has no label of its own. `read_line` reads the rules that a mark carries."""
        super().__init__(names, quotes, when)
        self._name, self._read_line = name, read_line

    def steps(self, text: str, who: Who | None = None) -> tuple[Step, ...]:
        """Return the steps. `who` is the subject of those that name none. Refuse any that is not understood."""
        steps: list[Step] = []
        for clause in split(text, ";"):
            last = steps[-1] if steps else None
            if row := _ROW.fullmatch(clause):
                steps[-1:] = [self._with_row(last, row, who)]
            elif otherwise := re.match(_ELSE, clause):
                steps[-1:] = [_with_else(last, self._step(clause[otherwise.end() :], who))]
            else:
                steps += self._step(clause, who)
        return tuple(steps)

    def _with_row(self, table: Step | None, row: re.Match[str], who: Who | None) -> RollOnTable:
        if not isinstance(table, RollOnTable):
            raise RuleMistake(
                row[1], f"The row {row[1]} has no roll before it.", "Put a line such as `roll 1d6` above the rows."
            )
        low, high = int(row[1]), int(row[2] or row[1])
        limits.at_most(_MOST_ROWS, len(table.rows) + 1, "rows in a table")
        if high < low or (table.rows and low != table.rows[-1].high + 1):
            expected = table.rows[-1].high + 1 if table.rows else high
            raise RuleMistake(
                row[0][:3],
                f"A row begins at {low}, where {expected} should come.",
                "Go upwards with no gaps. A row may say: nothing",
            )
        return replace(table, rows=(*table.rows, TableRow(low, high, self._step(row[3], who))))

    def _step(self, text: str, who: Who | None) -> tuple[Step, ...]:
        if (inner := inside_brackets(text)) is not None:
            return self.steps(inner, who)
        if text.startswith("if "):
            return (self._branch(text, who),)
        pieces = split(text, ",? and |, ")
        limits.at_most(_MOST_JOINED, len(pieces), "steps joined by and or a comma", "Part them with ;")
        with suppress(Unread):
            return self._plain_step(text, who)
        for found in reversed([*outside_brackets(text, ",? and |, ")]):
            try:
                first = self._plain_step(text[: found.start()], who)
            except Unread:
                continue
            return first + self._step(text[found.end() :], self.subject(bare(text))[0] or who)
        raise not_understood(text, "then", self.names, self.quotes)

    def _branch(self, text: str, who: Who | None) -> Branch:
        if not (colon := next(outside_brackets(text, r":|,? then\b"), None)):
            raise RuleMistake(
                "if ", f'"{self.quotes.restored(text)[:120]}" has no colon.', "Write it as: if has helmet: no damage"
            )
        fact, body = self.fact(text[3 : colon.start()]), text[colon.end() :].strip()
        otherwise = None if body.startswith("if ") else next(outside_brackets(body, _ELSE), None)
        if otherwise is None:
            return Branch(fact, self._step(body, who))
        return Branch(fact, self._step(body[: otherwise.start()], who), self._step(body[otherwise.end() :], who))

    def _plain_step(self, text: str, who: Who | None) -> tuple[Step, ...]:
        """Read one step that is no branch, or raise Unread."""
        words = bare(text)
        if words in ("nothing", "nothing happens", "no effect"):
            return ()
        if len(text) > limits.RULE_CLAUSE:
            raise Unread
        if re.match(r"(?:\w+ )?(?:[-+]\w+ (?:to )?ac|ac [-+]\w+)\b", words):
            raise RuleMistake(
                "ac", "A plus or minus to AC can be read either way.", 'Write "AC 1 better" or "AC 1 worse".'
            )
        subject, rest = self.subject(words)
        if (
            change := self._change(words)
            or (subject == "self" and self._change(rest))
            or (subject and self._their_ac(rest))
        ):
            return (change,)
        for slots in self.filled("roll[/s] {n}[/:]", words):
            return (RollOnTable(slots.amount or 0, ()),)
        if group := _GROUP.fullmatch(text):
            return (ForEach(GROUPS[group[1]], self._step(group[2], "other")),)
        subject, rest = self.subject(re.sub(r"^the ", "", text))
        if (inner := inside_brackets(rest)) is not None and subject:
            return self.steps(inner, subject)
        if self.when in (*AS_ATTACKER, "use") or rest.startswith("deal"):
            # Damage that is dealt, or only named, is the other party's to take.
            for slots in self.filled("[deal /deals /]{n} damage|[deal /deals /]{n} {kind} damage", bare(rest)):
                if not (subject or who or rest[0] in "+-"):
                    return (Deed("hurt", "other", slots.amount, slots.names[0] if slots.names else ""),)
        return self._deed(bare(rest), subject or who) or self._effect(
            re.sub(r"^(?:is|are|becomes?) ", "", rest), subject or who
        )

    def _change(self, text: str, when: Moment | None = None) -> Adjust | None:
        fits = [(word, slots) for word in CHANGES for slots in self.filled(word.forms, text)]
        for word, slots in fits:
            if (when or self.when) in word.moments:
                return self._adjust(word, slots)
        if fits:
            moments = listed([f'"{each}"' for each in fits[0][0].moments], "or")
            hint = f'It is for when = {moments}. To make it last, add a time, such as "for 1 round".'
            raise RuleMistake(
                text.split()[-1], f'"{self.quotes.restored(text)}" cannot be done when = "{self.when}".', hint
            )
        return None

    def _their_ac(self, text: str) -> Adjust | None:
        """Read "target AC 2 worse", in a rule of the attacker's."""
        return self._change(text, "attacked") if self.when == "attack" and text.startswith("ac ") else None

    def _adjust(self, word: ChangeWord, slots: Slots) -> Adjust:
        figure = _ROLLS.get(self.when, "check dice") if word.figure == ROLL_IN_HAND else word.figure
        if figure == "damage" and self.when in ("attacked", "hurt"):
            figure = "damage taken"
        return Adjust(
            figure, "subtract" if slots.is_negative else word.how, word.amount if slots.amount is None else slots.amount
        )

    def _harm_falls_on(self, who: Who | None) -> Who:
        return who or ("other" if self.when in ("hit", "after hit") else "self")

    def _deed(self, text: str, who: Who | None) -> tuple[Step, ...]:
        for word in DEEDS:
            for slots in self.filled(word.forms, text):
                amount, unit = _time_lost(text, slots) if word.word == "lose time" else (slots.amount, slots.unit)
                subject = self._harm_falls_on(who) if word.harms else who or "self"
                name = slots.names[0] if slots.names else word.name
                deed = Deed(word.word, subject, amount, name, unit, slots.number)
                return (replace(deed, among=self._spells(deed)) if word.word == "learn" else deed,)
        return ()

    def _spells(self, deed: Deed) -> tuple[str, ...]:
        if not (spells := self.names.spells_of(deed.name, deed.number)):
            raise RuleMistake(
                "spells", f"The book has no {deed.name} spells of level {deed.number}.", "See: book spells"
            )
        return spells

    def _effect(self, text: str, who: Who | None) -> tuple[Step, ...]:
        """Read a save with what follows it, a mark, or anything that a spell or a monster's power can do."""
        if found := _SAVE_OR.fullmatch(text):
            victim = self._harm_falls_on(who)
            fails = Not(self.save(victim, bare(found[1]), found[2]))
            return (Branch(fails, self._step(re.sub("^be ", "", found[3]), victim)),)
        text, amount, unit, until = self._without_its_length(text)
        is_bound, text = text.endswith(_BOUND), text.removesuffix(_BOUND).rstrip(",")
        label, carried = None, list[Rule]()
        if marked := _MARKED.fullmatch(text):
            label, text = self.quotes.name(marked[2]) or marked[2], marked[5] or ""
            lines = split(marked[4] or "", "; ?(?=when )")
            carried = [self._read_line(self.quotes.restored(line)) for line in lines]
        effect = read_effect(text, label or self._name, is_a_mark=bool(label or unit or until or is_bound))
        if effect is None or effect.quota or effect.targets or effect.needs_a_hit or re.search(QUOTE, text):
            raise Unread
        if (mark := effect.condition) and not (label or unit or until or effect.lasts or mark.label != self._name):
            raise Unread
        if mark:
            ending = (self._ending(until, mark.label),) if until and until != "ended" else ()
            mark = replace(mark, bound=is_bound, secret=bool(marked and marked[1]))
            own = described((*carried, *ending), self.quotes.name(marked[3] or "") if marked else None)
            effect = replace(effect, condition=replace(mark, rules=(*mark.rules, *own)))
        if mark and not (who or is_hostile(effect) or mark.rules or carried) and self.when in ("hit", "after hit"):
            raise RuleMistake("marked", "It does not say who is marked.", 'Begin it with "target" or "self".')
        return as_steps(effect, self._harm_falls_on(who) if is_hostile(effect) else who or "self", amount, unit)

    def _without_its_length(self, text: str) -> tuple[str, Amount | None, Unit | None, str | None]:
        """Split off "for 2 rounds" or "until the fight ends"."""
        if until := next(outside_brackets(text, ",? until "), None):
            ending = bare(text[until.end() :])
            return (
                (text[: until.start()], 1, "rounds", None)
                if ending == "next round"
                else (text[: until.start()], None, None, ending)
            )
        for found in reversed([*outside_brackets(text, ",? for ")]):
            with suppress(Unread):
                return text[: found.start()], *self.span(bare(text[found.end() :])), None
        return text, None, None, None

    def _ending(self, until: str, label: str) -> Rule:
        """Return the rule that ends a mark: at a moment, or as a round begins with some fact so."""
        facts = () if until in _ENDINGS else FactReader(self.names, self.quotes, "round").facts(until)
        return Rule(
            _ENDINGS.get(until, "round"),
            facts,
            (Deed("unmark", name=label),),
            text=f"until {self.quotes.restored(until)}",
        )


def _time_lost(text: str, slots: Slots) -> tuple[Amount | None, Unit]:
    """Return how long someone loses. Their "turn" is a round, and not the ten minutes that a turn is elsewhere."""
    if slots.unit is None or text.partition(" ")[2] == "turn":
        return 1, "rounds"
    if slots.unit == "turns":
        raise RuleMistake(
            "turn", "A turn is ten minutes, which may not be what is meant.", "Write it in rounds or minutes."
        )
    return slots.amount, slots.unit


def _with_else(branch: Step | None, steps: tuple[Step, ...]) -> Branch:
    """Return the branch with these steps as its last `else`."""
    if not isinstance(branch, Branch):
        raise RuleMistake("else", "An else has no if before it.", "Write it as: if has helmet: no damage; else: die")
    return replace(branch, otherwise=(_with_else(branch.otherwise[-1], steps),) if branch.otherwise else steps)
