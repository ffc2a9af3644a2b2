"""Changes the past in the open: every later action is decided again, and each that differs gets a new version."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from typing import Generic, Literal, NamedTuple

from msgspec.structs import replace

from ledger.kernel.domain import Domain
from ledger.kernel.events import Command, Corrected, Declared, Event, OrderKey, Remarks
from ledger.kernel.fold import apply
from ledger.kernel.history import History
from ledger.kernel.records import Version
from ledger.kernel.refusal import MissingInput, Refusal
from ledger.kernel.transition import S, T


class PlannedChange(NamedTuple, Generic[T]):
    """One action before and after an amendment. It has no `old` if it is put in, and no `new` if it is struck."""

    old: T | None
    new: T | None
    drifted: bool = False
    """True if today's deciders would have changed it even without the amendment."""

    @property
    def version(self) -> Version:
        step = self.new or self.old
        assert step is not None
        return step.version

    @property
    def action(self) -> int:
        return self.version.action

    @property
    def kind(self) -> Literal["changed", "struck", "inserted"]:
        if self.new is None:
            return "struck"
        return "inserted" if self.old is None else "changed"


class Obstacle(NamedTuple):
    """An action that cannot be decided once the amendment is made."""

    later: Version | None
    """None if it is the very change that was asked for."""
    refusal: Refusal


@dataclass
class Plan(Generic[S, T]):
    """All that an amendment would change. Nothing is recorded until its correction is appended."""

    domain: Domain[S, T]
    changes: list[PlannedChange[T]] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    after: S | None = None
    """How things would stand now. None if that hangs on an input that is missing."""

    @property
    def versions(self) -> list[Version]:
        return [change.new.version for change in self.changes if change.new]

    @property
    def subject(self) -> PlannedChange[T]:
        """The change that was asked for. Of several actions that are put in, it is the first that is no secret."""
        inserted = (each for each in self.changes if each.new and not each.old)
        return next((each for each in inserted if not each.version.declared.remarks.secret), self.changes[0])

    def correction(self) -> Corrected:
        """Return the event that swaps the old versions for the new."""
        subject = self.subject
        strike = tuple(change.old.version.key for change in self.changes if change.old)
        restore = tuple(version.key for version in self.versions)
        # Only the amended action's own inputs were mistyped. Those of later actions were real.
        typos = self.domain.typos([subject.old.version] if subject.old else [], self.versions)
        return Corrected("amend", subject.action, strike, restore, typos)


class Amender(Generic[S, T]):
    """Plans one amendment: call `strike`, `replace` or `insert`, and then `ripple`.

    A domain whose decisions take input besides the command overrides `decide` and `command_for`.
    """

    def __init__(self, history: History[S, T], action: int, now: S) -> None:
        self.history, self.domain, self.now = history, history.domain, now
        self.plan = Plan(history.domain)
        self._later = history.steps_from(_live_version(history, action))
        self.target = next(self._later)
        self.state: S = self.target.before
        """The state in the amended history, as far as that has been planned."""

    def strike(self) -> None:
        """Take the target out of the history."""
        self.plan.changes.append(PlannedChange(self.target, None))

    def replace(self, declared: Declared) -> None:
        """Give the target a new version."""
        old = self.target.version
        new = self._decided(self._next_version(old, declared), self.target)
        if _content(new.version) == _content(old):
            raise Refusal(f"That leaves #{old.action} as it is.", f"`explain {old.action}` shows how it went.")
        drifted = self.domain.decide_again(old, self.target.before) != old.events
        self._add(PlannedChange(self.target, new, drifted), new)

    def insert(self, line: str, command: Command, remarks: Remarks) -> None:
        """Put a new action in ahead of the target, after any that have been put in already."""
        ahead_of, number = self.target.version, self.history.head.action + 1 + len(self.plan.changes)
        declared = Declared(line, command, remarks, _just_before(ahead_of.order_key, number), self.domain.revision)
        new = self._decided(Version(number, 1, ahead_of.played, declared, ()), None)
        self._add(PlannedChange(None, new), new)

    def ripple(self, drop: Collection[int] = (), with_new_input: Collection[int] = ()) -> Plan[S, T]:
        """Decide each later action again, strike out those in `drop`, and return the finished plan."""
        named = {*drop, *with_new_input}
        target_stays = self.plan.changes[0].kind == "inserted"
        for step in chain([self.target], self._later) if target_stays else self._later:
            if not named and self.state == step.before:
                # The two histories have met again, so all the rest stands.
                self.plan.after = self.now
                return self.plan
            action = step.version.action
            named.discard(action)
            if action in drop:
                self.plan.changes.append(PlannedChange(step, None))
                continue
            try:
                self._follow(step, action in with_new_input)
            except Refusal as refusal:
                self.plan.obstacles.append(Obstacle(step.version, refusal))
                if isinstance(refusal, MissingInput):
                    return self.plan
        if named:
            cause = f"#{min(named)} is not a live action after #{self.target.version.action}."
            raise Refusal(cause, "Check the number with `log`.")
        self.plan.after = self.state
        return self.plan

    def decide(self, draft: Version, old: T | None) -> tuple[Event, ...]:
        """Return the events of a new version, in `self.state`. By default it reuses the old version's inputs."""
        return self.domain.decide(self.state, replace(draft, events=old.version.events if old else ()))

    def command_for(self, old: T) -> Command:
        """Return the command of a later action, in `self.state`. By default it is the recorded one."""
        return old.version.declared.command

    def _follow(self, step: T, has_new_input: bool) -> None:
        """Carry the amendment through one later action."""
        old, command = step.version, self.command_for(step)
        same_input = not has_new_input and command == old.declared.command
        again = self.domain.decide_again(old, self.state)
        if same_input and again == old.events:
            return self._keep(old)
        # It is also decided without the amendment, so that a change to the deciders does not slip into the past.
        unamended = self.domain.decide_again(old, step.before)
        drifted = unamended != old.events
        if same_input and drifted and _alike(again, unamended):
            self.plan.notes.append(f"#{old.action} stays as recorded, though today's rules code would differ on it.")
            return self._keep(old)
        new = self._decided(self._next_version(old, replace(old.declared, command=command)), step)
        if new.version.events == old.events == again:
            return self._keep(old)
        return self._add(PlannedChange(step, new, drifted), new)

    def _keep(self, old: Version) -> None:
        self.state = apply(self.domain, self.state, old).after

    def _add(self, change: PlannedChange[T], new: T) -> None:
        self.plan.changes.append(change)
        self.state = new.after

    def _decided(self, draft: Version, old: T | None) -> T:
        return apply(self.domain, self.state, replace(draft, events=self.decide(draft, old)))

    def _next_version(self, old: Version, declared: Declared) -> Version:
        latest = self.history.versions_of(old.action)[-1][1].version
        declared = replace(declared, revision=self.domain.revision, request=None)
        return Version(old.action, latest + 1, old.played, declared, ())


def _live_version(history: History, action: int) -> Version:
    """Return the version to amend, or say why there is none."""
    target = history.live_version(action)
    if correction := history.versions_of(action)[0][1].correction:
        raise Refusal(f"#{action} is itself a correction.", f"`undo` it, or amend #{correction.of}.")
    if target is None:
        raise Refusal(f"#{action} has been struck out.", "Put it back in with `amend LATER --before -- COMMAND`.")
    return target


def _just_before(order_key: OrderKey, action: int) -> OrderKey:
    """Return a key just ahead of another. The new action has the highest number, so it follows all else ahead."""
    return (*order_key[:-1], order_key[-1] - 1, action)


def _content(version: Version) -> object:
    return version.events, version.declared.command, version.declared.remarks


def _alike(one: object, other: object) -> bool:
    return str(one) == str(other) if isinstance(one, Refusal) and isinstance(other, Refusal) else one == other
