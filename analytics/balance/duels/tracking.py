"""Finds out which of the fighters' hit points and wounds a rule reads.

A duel has few states apart from these four figures, so the solver runs a rule once and reuses its answer wherever the
figures that it read are the same. That is exact only if no read is missed.

So the rule gets a `Combatant` whose `hp` and `wounds` are properties. They note the read and return the real value, and
what the rule then does with it does not matter. Code that goes round the properties, as `repr` and msgspec's functions
do, meets a `_Sealed` value that cannot be used. The rule is then run again on plain combatants, and is taken to have
read every figure.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

from msgspec.structs import astuple, replace

from ledger.model.combatant import Combatant
from ledger.model.state import State

T = TypeVar("T")

HealthFigures: TypeAlias = tuple[Any, ...]
"""The first fighter's hit points and wounds, and then the second's."""
Reads: TypeAlias = tuple[int, ...]
"""The indexes of the figures that were read."""

_ALL: Reads = (0, 1, 2, 3)
_FIELDS = ("hp", "wounds")
_stored_hp, _stored_wounds = (getattr(Combatant, field).__get__ for field in _FIELDS)


class _Run:
    """Collects what one run of a rule has read."""

    def __init__(self) -> None:
        self.reads: set[int] = set()
        self.bypassed = False


@dataclass(init=False)
class _Sealed:
    """Holds a figure's place in a `_Tracked` combatant. It can be copied, and any other use of it is an error."""

    __slots__ = ("_index", "_run", "_value")
    figure: object
    """This is never set. msgspec asks a dataclass for its fields, so an attempt to encode it reaches `_refuse`."""

    def __init__(self, index: int, value: object, run: _Run) -> None:
        self._index, self._value, self._run = index, value, run

    def _refuse(self, *arguments: object) -> NoReturn:
        # The rule may catch the error, so it is noted as well.
        self._run.bypassed = True
        raise TypeError("A figure was used without being read from its combatant.")

    __getattr__ = _refuse
    __class__ = property(_refuse)  # `isinstance` asks for it.


_NEEDED = {"__class__", "__doc__", "__getattribute__", "__init__", "__new__", "__setattr__"}
for _name in {*dir(int), *dir(tuple)} - _NEEDED:
    setattr(_Sealed, _name, _Sealed._refuse)


class _Tracked(Combatant, frozen=True):
    """A combatant that notes each read of its hit points or wounds."""

    # msgspec would find it unequal to any plain Combatant, whatever their fields.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Combatant) and astuple(self) == astuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _noting_reads(stored: Callable[[Combatant], Any]) -> property:
    def read(one: Combatant) -> Any:
        figure = stored(one)
        if type(figure) is not _Sealed:
            return figure
        figure._run.reads.add(figure._index)
        return figure._value

    return property(read)


_Tracked.hp = _noting_reads(_stored_hp)  # type: ignore[assignment]
_Tracked.wounds = _noting_reads(_stored_wounds)  # type: ignore[assignment]


def run_tracked(work: Callable[[State], T], state: State, figures: HealthFigures) -> tuple[T, Reads]:
    """Call `work` on the state with these figures. Return its answer, and which of the figures it read."""
    run = _Run()
    sealed = tuple([_Sealed(index, value, run) for index, value in enumerate(figures)])
    try:
        answer = work(_with_figures(state, sealed, _Tracked))
    except Exception as error:
        # Code in C can reject a sealed value without touching it. If the error is the rule's own, it comes again below.
        if not (run.bypassed or isinstance(error, TypeError)):
            raise
    else:
        if not run.bypassed:
            return answer, tuple(sorted(run.reads))
    return work(_with_figures(state, figures, Combatant)), _ALL


def _with_figures(state: State, figures: HealthFigures, kind: type[Combatant]) -> State:
    fighters = {}
    for index, one in zip((0, 2), state.on_stage.values(), strict=True):
        converted = one if type(one) is kind else kind(*astuple(one))
        fighters[one.id] = replace(converted, hp=figures[index], wounds=figures[index + 1])
    return replace(state, on_stage=fighters)


def peek(state: State) -> tuple[HealthFigures, tuple[int | None, ...]]:
    """Return the state's figures without counting as a read of them.

    With them comes, for each, the index of the figure that it still is from the start of the run, or None if it is new.
    """
    stored = [get(one) for one in state.on_stage.values() for get in (_stored_hp, _stored_wounds)]
    values = [each._value if type(each) is _Sealed else each for each in stored]
    origins = [each._index if type(each) is _Sealed else None for each in stored]
    return tuple(values), tuple(origins)


def note_reads(state: State, reads: Reads) -> None:
    """Count those figures of the state as read."""
    for index in reads:
        fighter, field = divmod(index, len(_FIELDS))
        getattr([*state.on_stage.values()][fighter], _FIELDS[field])


class Memo(Generic[T]):
    """Keeps the answers to one question about a state, each for all figures that agree in those that it read."""

    def __init__(self) -> None:
        self._answers: dict[Reads, dict[HealthFigures, T]] = {}

    def answer(self, work: Callable[[State], T], state: State, figures: HealthFigures) -> tuple[T, Reads]:
        """Return what `run_tracked` would, and run it only if no earlier answer fits."""
        for reads, answers in self._answers.items():
            if (key := tuple([figures[index] for index in reads])) in answers:
                return answers[key], reads
        answer, reads = run_tracked(work, state, figures)
        self._answers.setdefault(reads, {})[tuple([figures[index] for index in reads])] = answer
        return answer, reads
