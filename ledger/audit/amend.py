"""Changing the past in the open: every later action is decided again, and those that differ get a new version."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from ledger.audit.again import decide_again, parts_of
from ledger.audit.amendment import Amendment, Obstacle, Plan, PlannedChange
from ledger.audit.rereading import CannotReread, command_in
from ledger.dice.cup import Cup, MissingRoll, Typed
from ledger.dice.tool import seeded
from ledger.history import corrections
from ledger.history.fold import Step, apply
from ledger.history.history import History
from ledger.language.requests import Play
from ledger.language.words import faces
from ledger.language.words.splitting import as_first_typed
from ledger.model import commands
from ledger.model.events import Declared, Event, Joined, Place, Remarks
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
        """Make the change that was asked for, and return the state after it."""
        amendment = self.amendment
        if amendment.void:
            self.result.changes.append(PlannedChange(step, None))
            self.spare = self._own_faces(step.before, step.version.declared)
            return step.before
        if not amendment.before:
            return self._replace(step)
        state = step.before
        for number, request in enumerate(amendment.commands, self.history.head.action + 1):
            state = self._insert(request, number, step.version, state)
        return state

    def _replace(self, step: Step) -> State:
        old, declared, typed = step.version, step.version.declared, list[Typed]()
        for request in self.amendment.commands:
            command, typed, remarks = self._resolve(request, step.before)
            if not is_meant_for_players(command):
                remarks = corrections.as_secret_as(remarks, old)
            declared = replace(declared, line=request.line, command=command, remarks=remarks)
        draft = self._retold(old, self._with_options(declared))
        new = self._decide_subject(draft, step.before, typed + self._own_faces(step.before, declared), step)
        _check_it_differs(old, new.version)
        _check_nobody_moves(old, new.version)
        self.result.changes.append(PlannedChange(step, new, drifted=decide_again(old, step.before) != old.events))
        return new.after

    def _insert(self, request: Play, number: int, ahead_of: Version, state: State) -> State:
        """The amendment's own dice go to the first line, which hands on those that it does not need."""
        command, typed, remarks = self._resolve(request, state)
        declared = Declared(request.line, command, remarks, place_before(ahead_of.place, number), REVISION)
        if not self.result.changes:
            declared, typed = self._with_options(declared), typed + self._own_faces(state, declared)
        elif self.amendment.force:
            declared = replace(declared, remarks=replace(remarks, force=True))
        new = self._decide_subject(Version(number, 1, ahead_of.played, declared, ()), state, typed, None)
        self.result.changes.append(PlannedChange(None, new))
        return new.after

    def _resolve(self, request: Play, state: State) -> tuple[commands.Command, list[Typed], Remarks]:
        command, typed, notes = request.resolve(state)
        self.result.notes += notes
        return command, typed, with_audience(state, command, request.remarks)

    def _decide_subject(self, draft: Version, state: State, typed: list[Typed], old: Step | None) -> Step:
        cup = self._cup(draft, typed, old)
        new = replace(draft, events=self._decide(draft, state, cup, old))
        handed_on = [each for each in (*cup.unused, *cup.fillers) if each.purpose and not isinstance(each.number, int)]
        self.spare += handed_on
        cup.unused, cup.fillers = [each for each in cup.unused if each not in handed_on], []
        self.result.notes += cup.advice()
        return apply(state, new)

    def _own_faces(self, state: State, declared: Declared) -> list[Typed]:
        return faces.typed(self.amendment.dice, state, declared.command)

    def _with_options(self, declared: Declared) -> Declared:
        """Return the declaration with the amendment's --mod and --force, and its line saying so."""
        amendment = self.amendment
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
        return replace(declared, line=f"{declared.line} … amended with {' '.join(words)}") if words else declared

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
            self.result.changes.append(PlannedChange(step, None))
            return state
        words, command = amendment.later_dice.get(old.action, []), self._command(step, state)
        same_input = not words and command == old.declared.command
        again = decide_again(old, state)
        if same_input and again == old.events:
            return apply(state, old).after
        # Without the amendment first, so that a correction to the rules code does not slip into the past with it.
        unamended = decide_again(old, step.before)
        drifted = unamended != old.events
        if same_input and drifted and _alike(again, unamended):
            self.result.notes.append(f"#{old.action} stays as recorded, though today's rules code would differ on it.")
            return apply(state, old).after
        draft = self._retold(old, replace(old.declared, command=command))
        cup = self._cup(draft, faces.typed(words, state, command), step)
        new = replace(draft, events=self._decide(draft, state, cup, step))
        self.result.notes += [f"#{old.action}: {note}" for note in cup.advice()]
        if new.events == old.events == again:
            return apply(state, old).after
        if command != old.declared.command:
            _check_nobody_moves(old, new)
        after = apply(state, new)
        self.result.changes.append(PlannedChange(step, after, drifted))
        return after.after

    def _command(self, step: Step, state: State) -> commands.Command:
        try:
            return command_in(step, state)
        except CannotReread:
            action, line = step.version.action, as_first_typed(step.version.declared.line)
            stays = f"#{action} keeps what the rules, book or plan said on the day, since its line cannot be read now."
            self.result.notes.append(f"{stays} To bring it up to date, retype it: amend {action} -- {line}")
            return step.version.declared.command

    def _retold(self, old: Version, declared: Declared) -> Version:
        latest = self.history.versions_of(old.action)[-1][1].version
        return Version(old.action, latest + 1, old.played, replace(declared, revision=REVISION, request=None), ())

    def _cup(self, draft: Version, typed: list[Typed], old: Step | None) -> Cup:
        key, self.typed = f"{draft.action}.{draft.version}", typed
        dice = seeded(self.seed, key)

        def tool(roll: int, die: int, sides: int) -> int:
            self.result.rolled = True
            return dice(roll, die, sides)

        recorded, parts = (old.version.rolls, parts_of(old)) if old else ((), None)
        return Cup(key, typed, recorded, self.spare, tool, lambda ask: not self.amendment.roll_missing, parts)

    def _decide(self, draft: Version, state: State, cup: Cup, old: Step | None) -> tuple[Event, ...]:
        declared, earlier = draft.declared, old.version if old else None
        return decide(state, declared.command, cup, draft.action, declared.remarks, earlier).events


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
