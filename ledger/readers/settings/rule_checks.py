"""Checks house rules against the rulebook's own types. A refusal gives the mistake's place and the nearest word."""

from typing import Any

from msgspec import inspect

from ledger.core.patches import Patch, merged
from ledger.dice.formula import dice_in
from ledger.dice.notation import parse
from ledger.kernel.refusal import Refusal
from ledger.model.words import listed, normalize
from ledger.readers.settings.shapes import setting_names
from ledger.readers.words import values
from ledger.readers.words.matching import nearest, pick, pick_whole_word, pick_word
from ledger.readers.words.mistakes import HouseRuleMistake, KeyPath
from ledger.readers.words.names import new_name

_FIXED_ROWS = ("stats",)
_MOST_DICE, _MOST_SIDES, _MOST_ROWS = 10, 100, 500


class HouseRuleChecker:
    """Checks and converts house rules. If they were `typed`, values are text and words may be abbreviated."""

    def __init__(self, typed: bool, families: list[str], careers: list[str]) -> None:
        self.typed = typed
        self.families = families
        self.careers = careers
        """The classes that have a table of XP and levels."""

    def value(self, shape: inspect.Type, given: Any, current: Any, path: KeyPath) -> Any:
        """Return `given` converted to the type that `shape` describes, or raise HouseRuleMistake.

        `current` is what the rulebook now has at `path`.
        """
        try:
            return self._value(shape, given, current, path)
        except HouseRuleMistake:
            raise
        except Refusal as refusal:
            raise HouseRuleMistake(path, refusal.cause, refusal.hint) from None

    def _value(self, shape: inspect.Type, given: Any, current: Any, path: KeyPath) -> Any:
        what = ".".join(path).removeprefix("settings.")
        match shape:
            case inspect.UnionType():
                return self._value(shape.types[0], given, current, path)
            case inspect.StructType():
                return self._fields(shape, self._require(dict, given, what, "a table of keys"), current, path)
            case inspect.DictType():
                return self._rows(shape, self._require(dict, given, what, "a table of rows"), current, path)
            case inspect.VarTupleType():
                return self._list(shape, given, what, path)
            case inspect.BoolType():
                if isinstance(given, bool):
                    return given
                return values.switch(self._require(str, given, what, "true or false"), what)
            case inspect.IntType():
                text = given if self.typed else str(self._require(int, given, what, "a whole number"))
                return values.number(self._require(str, text, what, "a number"), what, shape.ge or 0, shape.le or 0)
            case inspect.LiteralType():
                words = {str(word): word for word in shape.values}
                return words[self._word("off" if given is False else str(given), list(words), f"value of {what}")]
            case inspect.Metadata():
                return self._dice(self._require(str, given, what, 'dice in quotes, like "1d6"'), what)
        text = self._require(str, given, what, "a word in quotes")
        if path[-1] == "advances_as":
            return "" if normalize(text) in ("", "none") else self._word(text, self.careers, "class with an XP table")
        if path[-1] == "otherwise":
            return "" if normalize(text) in ("", "none") else new_name(text).lower()
        if path[-1] == "family":
            return "" if normalize(text) in ("", "none") else self._word(text, self.families, "family")
        return text if path[-1] == "spells" and not text else new_name(text)

    def _require(self, kind: type, given: Any, what: str, wanted: str) -> Any:
        """Return the value if it has this type, or else refuse it."""
        if type(given) is not kind:
            shown = "a table" if isinstance(given, dict) else "a list" if isinstance(given, list) else repr(given)[:60]
            raise Refusal(f"{what} must be {wanted}, not {shown}.", "`rules export --all` shows every key's form.")
        return given

    def _word(self, text: str, words: list[str], what: str) -> str:
        """Return which of the words is meant.

        A file must spell it out, so that it means the same when a later release knows more words.
        """
        return pick_word(text, words, what) if self.typed else pick_whole_word(text, words, what)

    def _dice(self, text: str, what: str) -> str:
        dice = dice_in(formula := parse(text))
        if sum(die.count for die in dice) > _MOST_DICE or any(die.sides > _MOST_SIDES for die in dice):
            raise Refusal(f"{what} is too large.", f"A table's dice are at most {_MOST_DICE}, of {_MOST_SIDES} sides.")
        return str(formula)

    def _list(self, shape: inspect.VarTupleType, given: Any, what: str, path: KeyPath) -> list[Any]:
        if self.typed and isinstance(given, str):
            given = [part for part in given.split(",") if part.strip()]
        items = [
            self.value(shape.item_type, each, {}, path) for each in self._require(list, given, what, "a list in [ ]")
        ]
        least, most = shape.min_length or 0, shape.max_length or _MOST_ROWS
        if not least <= len(items) <= most:
            raise Refusal(
                f"{what} has {len(items)} entries.", f"It takes {least}{'' if least == most else f' to {most}'}."
            )
        if path[-1] in ("levels", "monsters"):
            items.sort(key=lambda row: row.get("from_level", row.get("whole_hd")))
        return items

    def _fields(self, shape: inspect.StructType, given: Patch, current: Patch, path: KeyPath) -> Patch:
        """Check changes to a struct, such as the settings or one weapon."""
        fields = {field.encode_name: field for field in shape.fields if field.name not in ("preset", "standing")}
        patch: Patch = {}
        for key, value in given.items():
            try:
                name = self._word(key, list(fields), "setting" if path == ("settings",) else "key")
            except Refusal as refusal:
                misplaced = not path and key in setting_names()
                hint = refusal.hint if path else nearest(key, [*fields, "rules", "circumstances"])
                raise HouseRuleMistake(
                    (*path, key), refusal.cause, "Put it under [settings]." if misplaced else hint
                ) from None
            patch[name] = self.value(fields[name].type, value, current.get(name, {}), (*path, name))
        if missing := [name for name, field in fields.items() if field.required and name not in patch | current]:
            raise Refusal(f"{'.'.join(path)} needs {listed(missing)}.", "Give them all.")
        row = current | patch
        has_a_range = path[:1] == ("weapons",) and row.get("use", "melee") != "melee"
        if has_a_range and not 0 < row.get("short", 0) <= row.get("medium", 0) <= row.get("long", 0):
            raise Refusal(f"{path[-1]} needs short, medium and long ranges, in rising order.", "Give them in feet.")
        return patch

    def _copy_of(self, table: Patch, name: str) -> Patch:
        """Return a copy of a row, less its aliases. A copy of a class also advances as that class does."""
        row = {column: cell for column, cell in table[name].items() if column != "aliases"}
        return row | {"advances_as": name} if "advances_as" in row and name in self.careers else row

    def _rows(self, shape: inspect.DictType, given: Patch, current: Patch, path: KeyPath) -> Patch:
        """Check changes to a table of named rows. A row with `like` starts as a copy of another."""
        if len(given) > _MOST_ROWS:
            raise Refusal(f"{path[-1]} has more than {_MOST_ROWS} rows.", "List only what differs.")
        spellings = [(word, name) for name, row in current.items() for word in (name, *row.get("aliases", ()))]
        known = {normalize(word): name for word, name in reversed(spellings)}
        patch: Patch = {}
        for key, row in given.items():
            name = known.get(normalize(key)) or new_name(key).lower()
            row = dict(row) if isinstance(row, dict) else row
            like = row.pop("like", None) if isinstance(row, dict) else None
            try:
                model = {} if like is None else self._copy_of(current, pick(str(like), spellings, "row to be like"))
                if name not in current and path[-1] in _FIXED_ROWS:
                    raise Refusal(f"There is no row {key} in {path[-1]}.", nearest(key, current))
                changes = self._value(shape.value_type, row, current.get(name, {}) | model, (*path, name))
                patch[name] = merged(model, changes)
            except HouseRuleMistake:
                raise
            except Refusal as refusal:
                new = name not in current and like is None and path[-1] not in _FIXED_ROWS
                hint = (
                    f'It is a new row: give them, or like = "a row to copy". {nearest(key, current)}'
                    if new
                    else refusal.hint
                )
                raise HouseRuleMistake((*path, key), refusal.cause, hint) from None
        return patch
