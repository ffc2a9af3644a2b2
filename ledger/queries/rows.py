"""The rows of `status`: one to a line, or foes two abreast where the screen is too short for that."""

from collections.abc import Iterator

from ledger.core.games import ruleset_of
from ledger.core.phrases import sheets, supplies
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import has_figures, has_hp
from ledger.model.rulebook import ASCENDING_FROM
from ledger.model.state import State
from ledger.standing.forecast import armor_class
from ledger.text.lines import Line, Tone, fitted, printable, roster, width_of

WIDTH = 80
_END_OF_A_NAME = 4
_HALF = 39
_WIDEST_NAME = 18


class Rows:
    """Lays out everyone on stage for `status`."""

    def __init__(self, state: State, ascending: bool) -> None:
        self.state, self.ascending, self.on_stage = state, ascending, list(state.on_stage.values())
        self.sides = sorted(dict.fromkeys(one.side for one in self.on_stage), key=lambda side: side != PARTY)
        self.has_points = ruleset_of(state.rules).has_action_points()
        self.name = min(_WIDEST_NAME, max([5, *(width_of(printable(one.name)) for one in self.on_stage)]))
        self.hp = max([5, *(len(self._hp(one)) for one in self.on_stage)])

    def within(self, height: int) -> list[Line]:
        """Return the roomiest layout that fits the height, or else the shortest. None of them leaves anything out."""
        tried = []
        for name_width in (None, *range(self.name, 0, -3)):
            tried.append([line for side in self.sides for line in self._side(side, name_width)])
            if len(tried[-1]) <= height:
                break
        return min(tried, key=len)

    def _side(self, side: str, name_width: int | None) -> Iterator[Line]:
        """Yield one side's heading and rows. With a `name_width`, foes go two to a line, their names padded to that."""
        yield Line(self._heading(side), "heading")
        helpless: dict[str, list[str]] = {}
        dead, standing = [], []
        for one in (one for one in self.on_stage if one.side == side):
            # Foes who are out of the fight share a line, unless there is something to watch.
            labels = [each.label for each, _ in one.conditions if each.helpless]
            if side != PARTY and one.dead:
                dead.append(one.name)
            elif side != PARTY and labels and not one.wounds:
                helpless.setdefault(labels[0], []).append(one.name)
            else:
                standing.append(one)
        yield from self._abreast(standing, name_width) if name_width and side != PARTY else map(self._row, standing)
        if out := [f"{label}: {roster(names)}" for label, names in [*helpless.items(), ("dead", dead)] if names]:
            yield Line("  " + "   ".join(out), "quiet")

    def _abreast(self, members: list[Combatant], name_width: int) -> Iterator[Line]:
        """Yield rows two to a line, except for those that need a whole line. Only rows of one colour share a line."""
        halves: dict[Tone, list[str]] = {}
        whole = []
        for one in members:
            name = printable(one.name)
            name += " " * (name_width - width_of(name))
            half = f"{self._mark(one)} {name} {self._hp(one):>5} {self._ac_or_points(one):>2} {self._remarks(one)}"
            if width_of(half) <= _HALF:
                halves.setdefault(self._tone(one), []).append(half)
            else:
                whole.append(self._row(one))
        for tone, cells in halves.items():
            for at in range(0, len(cells), 2):
                yield Line(" |".join(fitted(cell, _HALF) for cell in cells[at : at + 2]).rstrip(), tone)
        yield from whole

    def _heading(self, side: str) -> str:
        if side != self.sides[0]:
            return side.upper()
        third = "AP" if self.has_points else "AAC" if self.ascending else "AC"
        return f"{fitted(side.upper(), self.name + 2)}  {'hp':<{self.hp}}  {third}"

    def _row(self, one: Combatant) -> Line:
        name = _fitted_name(printable(one.name), self.name)
        text = (
            f"{self._mark(one)} {name}  {self._hp(one):<{self.hp}}  {self._ac_or_points(one):<3} {self._remarks(one)}"
        )
        for extra in supplies.for_a_fight(self.state.rules, one) if not one.dead else ():
            if width_of(longer := f"{text}; {extra}") <= WIDTH:
                text = longer
        return Line(text.rstrip(), self._tone(one))

    def _mark(self, one: Combatant) -> str:
        return "✓" if self.state.round.number and one.id in self.state.round.acted and not self.has_points else " "

    def _hp(self, one: Combatant) -> str:
        return f"{one.hp}/{one.sheet.max_hp}" if has_hp(one) else ""

    def _ac_or_points(self, one: Combatant) -> str:
        """Return the third column: AC, or Action Points in a game that has no AC."""
        if not has_figures(one):
            return ""
        ac = armor_class(self.state.rules, one)
        return str(one.points if ac is None else ASCENDING_FROM - ac if self.ascending else ac)

    def _remarks(self, one: Combatant) -> str:
        remarks = sheets.troubles(self.state, one)
        if one.sheet.secret:
            remarks.append("SECRET")
        if not one.dead:
            remarks.append(sheets.gear(self.state, one))
        return "; ".join(filter(None, remarks))

    def _tone(self, one: Combatant) -> Tone:
        return "grim" if one.wounds or one.fallen else "notable" if sheets.troubles(self.state, one) else "plain"


def _fitted_name(name: str, width: int) -> str:
    """Cut a long name in the middle, since it is the end that tells apart those of a kind."""
    end = name[-_END_OF_A_NAME:] if width_of(name) > width else ""
    return fitted(name.removesuffix(end), width - width_of(end)) + end
