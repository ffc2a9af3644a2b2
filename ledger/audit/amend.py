"""Changing the past in the open: every later action is decided again, and those that differ get a new version."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from ledger.audit.again import decide_again
from ledger.audit.amendment import Amendment, Change, Obstacle, Plan
from ledger.dice.cup import Cup, MissingRoll, Typed
from ledger.dice.tool import seeded
from ledger.history import corrections
from ledger.history.fold import Step, apply
from ledger.history.history import History
from ledger.language.words import faces
from ledger.model import commands
from ledger.model.events import Declared, Event, Joined, Place
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import listed
from ledger.rules.decide import REVISION, decide
from ledger.rules.secrecy.audience import is_meant_for_players, with_audience


def place_before(place: Place, action: int) -> Place:
    """Just ahead of a place, and after all else that is ahead of it, since the new action has the highest number."""
    return (*place[:-1], place[-1] - 1, action)


def plan(history: History, amendment: Amendment, now: State, seed: str) -> Plan:
    return _Planner(history, amendment, now, seed).plan()


class _Planner:
    def __init__(self, history: History, amendment: Amendment, now: State, seed: str) -> None:
        self.history, self.amendment, self.now, self.seed = history, amendment, now, seed
        self.result = Plan()
        self.spare: list[Typed] = []
        """Named faces that the amended action did not need. A later one that lacks a roll may."""
        self.typed: list[Typed] = []
        """What was given for the action that is being decided."""

    def plan(self) -> Plan:
        amendment = self.amendment
        steps = self.history.steps_from(self._target())
        first = next(steps)
        try:
            state = self._subject(first)
        except MissingRoll as missing:
            self._stopped(None, missing)
            return self.result
        self._ripple(chain([first], steps) if amendment.before else steps, state)
        if unused := [str(each) for each in self.spare if each.value is not None]:
            self.result.notes.append(f"Not needed, and left out: {', '.join(unused)}.")
        return self.result

    def _stopped(self, later: Version | None, refusal: Refusal) -> None:
        self.result.obstacles.append(Obstacle(later, refusal, tuple(self.typed)))

    def _target(self) -> Version:
        number = self.amendment.action
        target = self.history.live_version(number)
        if correction := self.history.versions_of(number)[0][1].correction:
            raise Refusal(f"#{number} is itself a correction.", f"`undo` it, or amend #{correction.of}.")
        if target is None:
            raise Refusal(f"#{number} has been struck out.", "Put it back in with `amend LATER --before -- COMMAND`.")
        if isinstance(target.declared.command, commands.Init):
            raise Refusal(
                "`init` cannot be amended.", "To change the rules from the start: amend 2 --before -- rules set …"
            )
        return target

    def _subject(self, step: Step) -> State:
        """The change that was asked for."""
        amendment, old = self.amendment, step.version
        if amendment.void:
            self.result.changes.append(Change(step, None))
            self.spare = self._own_faces(step, old.declared)
            return step.before
        number = self.history.head.action + 1
        declared, typed = self._declaration(step, number)
        typed += self._own_faces(step, declared)
        draft = Version(number, 1, old.played, declared, ()) if amendment.before else self._retold(old, declared)
        cup = self._cup(draft, typed, None if amendment.before else old)
        new = replace(draft, events=self._decide(draft, step.before, cup))
        self.spare = [each for each in cup.unused if each.purpose]
        cup.unused = [each for each in cup.unused if not each.purpose]
        self.result.notes += cup.advice()
        if not amendment.before:
            _check_it_differs(old, new)
            _check_nobody_moves(old, new)
        after = apply(step.before, new)
        drifted = not amendment.before and decide_again(old, step.before) != old.events
        self.result.changes.append(Change(None if amendment.before else step, after, drifted))
        return after.after

    def _own_faces(self, step: Step, declared: Declared) -> list[Typed]:
        return faces.typed(self.amendment.dice, step.before, declared.command)

    def _declaration(self, step: Step, number: int) -> tuple[Declared, list[Typed]]:
        amendment, declared, typed = self.amendment, step.version.declared, list[Typed]()
        if request := amendment.command:
            command, typed, notes = request.resolve(step.before)
            self.result.notes += notes
            remarks = with_audience(step.before, command, request.remarks)
            if amendment.before:
                declared = Declared(request.line, command, remarks, place_before(declared.place, number), REVISION)
            else:
                if not is_meant_for_players(command):
                    remarks = corrections.as_secret_as(remarks, step.version)
                declared = replace(declared, line=request.line, command=command, remarks=remarks)
        words = [f"-d {each}" for each in amendment.dice]
        if amendment.mod is not None:
            if not isinstance(
                declared.command,
                commands.Attack | commands.Then | commands.Save | commands.CheckMorale | commands.React,
            ):
                raise Refusal(f"#{amendment.action} has no roll for --mod to adjust.", "Replace it: amend N -- COMMAND")
            declared = replace(declared, command=replace(declared.command, mod=amendment.mod))
            words.append(f"--mod {amendment.mod}")
        if amendment.force:
            declared = replace(declared, remarks=replace(declared.remarks, force=True))
        return replace(declared, line=f"{declared.line} … amended with {' '.join(words)}") if words else declared, typed

    def _ripple(self, later: Iterator[Step], state: State) -> None:
        amendment = self.amendment
        named = {*amendment.drop, *amendment.later_dice}
        for step in later:
            if not named and state == step.before:
                # The two histories have met again, so all the rest stands.
                self.result.after = self.now
                return
            named.discard(step.version.action)
            try:
                state = self._follow(step, state)
            except Refusal as refusal:
                self._stopped(step.version, refusal)
                if isinstance(refusal, MissingRoll):
                    return
        if named:
            raise Refusal(
                f"#{min(named)} is not a live action after #{amendment.action}.", "Check the number with `log`."
            )
        self.result.after = state

    def _follow(self, step: Step, state: State) -> State:
        """A later action, in the situation that the amendment has made."""
        old, amendment = step.version, self.amendment
        if old.action in amendment.drop:
            self.result.changes.append(Change(step, None))
            return state
        words = amendment.later_dice.get(old.action, [])
        again = None if words else decide_again(old, state)
        if again == old.events:
            return apply(state, old).after
        # Without the amendment first, so that a correction to the rules code does not slip into the past with it.
        unamended = decide_again(old, step.before)
        drifted = unamended != old.events
        if drifted and _alike(again, unamended):
            self.result.notes.append(f"#{old.action} stays as recorded, though today's rules code would differ on it.")
            return apply(state, old).after
        draft = self._retold(old, old.declared)
        cup = self._cup(draft, faces.typed(words, state, old.declared.command), old)
        new = replace(draft, events=self._decide(draft, state, cup))
        self.result.notes += [f"#{old.action}: {note}" for note in cup.advice()]
        if new.events == old.events:
            return apply(state, old).after
        after = apply(state, new)
        self.result.changes.append(Change(step, after, drifted))
        return after.after

    def _retold(self, old: Version, declared: Declared) -> Version:
        latest = self.history.versions_of(old.action)[-1][1].version
        return Version(old.action, latest + 1, old.played, replace(declared, revision=REVISION, request=None), ())

    def _cup(self, draft: Version, typed: list[Typed], old: Version | None) -> Cup:
        key, self.typed = f"{draft.action}.{draft.version}", typed
        dice = seeded(self.seed, key)

        def tool(roll: int, die: int, sides: int) -> int:
            self.result.rolled = True
            return dice(roll, die, sides)

        return Cup(key, typed, old.rolls if old else (), self.spare, tool, lambda ask: not self.amendment.roll_missing)

    def _decide(self, draft: Version, state: State, cup: Cup) -> tuple[Event, ...]:
        return decide(state, draft.declared.command, cup, draft.action, draft.declared.remarks).events


def _check_it_differs(old: Version, new: Version) -> None:
    was, now = ((one.events, one.declared.command, one.declared.remarks) for one in (old, new))
    if was == now:
        raise Refusal(f"That leaves #{old.action} as it is.", f"`explain {old.action}` shows its dice.")


def _check_nobody_moves(old: Version, new: Version) -> None:
    """An id is a position in an `add`, so one who moved would swap wounds with whoever took their place."""
    was, now = ({each.sheet.name: each.who for each in one.events if isinstance(each, Joined)} for one in (old, new))
    if moved := [name for name in was if now.get(name, was[name]) != was[name]]:
        raise Refusal(
            f"{listed(moved)} would change places in #{old.action}, and later actions would fall on the wrong ones.",
            "Keep those that it added in their order, and put newcomers last.",
        )


def _alike(one: object, other: object) -> bool:
    return str(one) == str(other) if isinstance(one, Refusal) and isinstance(other, Refusal) else one == other
