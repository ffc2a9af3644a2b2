"""The history as the GM sees it. Looks and reports are made from a View, and reach the log in no other way."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import dropwhile
from pathlib import Path

from msgspec.structs import replace

from ledger.core.rolls import typo_rolls
from ledger.core.transition import Change, GameTransition, When
from ledger.kernel.as_written import struck_step, struck_steps
from ledger.kernel.corrections import earliest_change, undone
from ledger.kernel.events import Corrected
from ledger.kernel.records import Head, Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.snapshots import Snapshot
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.rulebook import D20Rules, OldeRules
from ledger.model.state import State
from ledger.queries.audience.changes import changes_made
from ledger.store.history import CampaignHistory
from ledger.store.receipts import Receipt


class View:
    for_players = False

    def __init__(self, history: CampaignHistory, now: State | None = None) -> None:
        """`now` is the state at the history's head, if that is at hand."""
        self._history = history
        self._given = now
        self._step = lru_cache(maxsize=1)(history.step)
        """An explanation asks several times about one action."""
        self._place = cache(lambda action: history.log.version((action, 1)).order_key)
        self.last_action = history.head.action

    # What another audience may see otherwise

    def now(self) -> State:
        self._given = self._given or self._history.now()
        return self._given

    def health(self) -> dict[Id, str]:
        """How hurt each one on stage looks, which anyone who can see them can tell."""
        cast = View.now(self).on_stage
        return {who: _looks(cast[who]) for who in self.now().on_stage}

    def names(self) -> frozenset[str] | None:
        """Of everyone who has ever been, with their players and sides. None if only reading it all can tell."""
        return self.now().names

    def _is_known(self, step: GameTransition) -> bool:
        """Whether a struck version or a correction is there at all."""
        return True

    def _shown(self, step: GameTransition) -> GameTransition:
        """A correction or a struck version, as it was on the day."""
        history, version = self._history, step.version
        if version.correction:
            then = history.when_written(history.versions_of(version.action)[0][0]).now()
            return self.with_changes(GameTransition(version, then, then))
        return struck_step(history, version) if step.struck else step

    def _correction(self, action: int, subject: GameTransition) -> GameTransition | None:
        """A correction, beside the action that it is about. Its telling needs no state of its own."""
        step = GameTransition(self._history.log.version((action, 1)), subject.after, subject.after)
        return self._cut(self.with_changes(step)) if self._is_known(step) else None

    def _cut(self, step: GameTransition) -> GameTransition:
        """A step without what its audience may not know."""
        return step

    def _as_changed(self, step: GameTransition) -> GameTransition | None:
        """One side of a change, or None if the audience is not to know of it."""
        return step

    def _all_shown(self, start: Snapshot[State], after: int, everything: bool) -> Iterator[GameTransition]:
        on_the_day = {step.version.key: step for step in struck_steps(self._history, start)} if everything else {}
        steps = (on_the_day.get(step.version.key, step) for step in self._from(start, after, everything))
        return map(self.with_changes, steps) if everything else steps

    def _from(self, start: Snapshot[State], action: int, everything: bool) -> Iterator[GameTransition]:
        return dropwhile(lambda step: step.version.order_key < (action,), self._history.steps(start, everything))

    def _recorded(self, step: GameTransition) -> Version:
        return step.version

    # Stretches

    def steps(
        self, *, after: int = 0, session: int = 0, fight: int = 0, everything: bool = False
    ) -> Iterator[GameTransition]:
        """In the order of play, from an action, or from no later than a session or a fight."""

        def early_enough(start: Snapshot[State]) -> bool:
            latest = start.state.session
            return (
                start.head.action <= after
                or latest.number + (not latest.open) < session
                or start.state.fight.number < fight
            )

        starts = self._history.stored_snapshots(early_enough)
        # What is struck out is shown as it was on the day, so it needs a start that no correction has changed.
        starts = (each._replace(as_of=0) for each in starts) if everything else starts
        return self._all_shown(self._history.first_valid(starts), after, everything)

    def only_adds_to(self, earlier: Snapshot[State]) -> bool:
        """Whether all that was shown at that moment would still be shown so."""
        return self._history.passes_through(earlier.head) and not self._history.corrections(earlier.head.seq)

    def steps_after(self, earlier: Snapshot[State]) -> Iterator[GameTransition]:
        """For a moment that the history only adds to."""
        return self._all_shown(earlier, 0, everything=False)

    def versions(
        self, start: Snapshot[State] | None = None
    ) -> Iterator[tuple[Version, When, bool, D20Rules | OldeRules | None]]:
        """Every version with no states around it, whether it is live, and the rules after it, which are no secret."""
        for step in self._history.steps(start, everything=True):
            if not step.version.correction and self._is_known(step):
                yield self._recorded(step), step.when, not step.struck, step.after.rulebook

    def news(self, after: int) -> list[GameTransition]:
        """Each action with a later number, as it now stands."""
        found = {
            step.version.action: step
            for step in sorted(self.steps(after=after, everything=True), key=lambda step: not step.struck)
            if step.version.action > after
        }
        # What an amendment put in stands further back.
        put_in = (self.find(action) for action in range(after + 1, self.last_action + 1) if action not in found)
        return sorted([*found.values(), *filter(None, put_in)], key=lambda step: step.version.action)

    # One action

    def find(self, action: int) -> GameTransition | None:
        """Its live version, or else its last."""
        step = self._step(action)
        return self._shown(step) if self._is_known(step) else None

    def step(self, action: int) -> GameTransition:
        if step := self.find(action):
            return step
        raise not_for_players(action)

    def state_after(self, action: int) -> State:
        return self._shown(self._step(action)).after

    def other_versions(self, action: int) -> list[GameTransition]:
        return [self._shown(step) for step in self._versions(action)[1:] if self._is_known(step)]

    def _versions(self, action: int) -> list[GameTransition]:
        """The one that `find` gives, and then the rest."""
        step = self._step(action)
        others = (other for _, other in self._history.versions_of(action) if other.key != step.version.key)
        return [step, *(GameTransition(other, step.before, step.before, struck=True) for other in others)]

    def sequels(self, action: int) -> Iterator[GameTransition]:
        """The corrections that touched it, and the actions that answer it."""
        history, versions = self._history, self._versions(action)
        keys = {step.version.key for step in versions if self._is_known(step) and self._counts_as_touched(step)}
        corrections = history.corrections(history.versions_of(action)[0][0])
        answers = View.now(self).answered.get(action, ())
        touching = {
            number
            for number, each in corrections.items()
            if each.of == action or not keys.isdisjoint((*each.strike, *each.restore))
        }
        for number in sorted(touching.union(answers)):
            if step := self._correction(number, versions[0]) if number in touching else self.find(number):
                yield step

    def _counts_as_touched(self, step: GameTransition) -> bool:
        return True

    # The log itself

    def with_changes(self, step: GameTransition) -> GameTransition:
        """Return the step, able to say what it changed if it is a correction."""
        correction = step.version.correction
        return replace(step, changes=cache(partial(self._changes, correction))) if correction else step

    def _changes(self, correction: Corrected) -> list[Change]:
        changes = changes_made(self._history, correction, self._step)
        shown = (Change(*(side and self._as_changed(side) for side in change)) for change in changes)
        return [change for change in shown if change.old or change.new]

    def corrections(self, after: int) -> Iterator[GameTransition]:
        """Each undo, redo and amendment that was made after an action."""
        for action, correction in self._corrections_after(after).items():
            if step := self._correction(action, self._step(correction.of)):
                yield step

    def amendments(self, after: int, until: int) -> Iterator[GameTransition]:
        """Those that stand, and that were made in that stretch of actions or may have changed something in it."""
        corrections = self._corrections_after(after)
        taken_back = undone(corrections.values())
        for action, correction in corrections.items():
            if correction.kind != "amend" or action in taken_back:
                continue
            places = (self._place(number) for number, _ in (*correction.strike, *correction.restore))
            relevant = action <= until or any((after,) < place <= (until,) for place in places)
            if relevant and (step := self._correction(action, self._step(correction.of))):
                yield step

    def _corrections_after(self, action: int) -> dict[int, Corrected]:
        return self._history.corrections(self._history.versions_of(action)[0][0] if action else 0)

    def typos(self, start: Snapshot[State] | None = None) -> set[str]:
        """The rolls whose typed faces never came up on a die."""
        return typo_rolls(self._history.log.version, self._history.corrections(start.head.seq if start else 0).values())

    def source(self) -> tuple[Path, Head] | None:
        """The campaign's file and the log's head, if what is made of this view may be kept and added to."""
        return self._history.log.path, self._history.head

    def unchanged_since(self, then: Head) -> Snapshot[State] | None:
        """The latest snapshot up to which the history is as it was then. None if that was another log's head."""
        history, log = self._history, self._history.log
        if not history.passes_through(then):
            return None
        reached = (earliest_change(log, action, each)[0] for action, each in history.corrections(then.seq).items())
        changed = min([then.action + 1, *reached])
        return history.first_valid(history.stored_snapshots(lambda start: start.head.action < changed))

    def receipt(self, action: int | None = None) -> Receipt:
        """As it was when that action had just been recorded, or else as it is."""
        history = self._history
        return Receipt.of((history.when_written(history.versions_of(action)[0][0]) if action else history).head)


def _looks(one: Combatant) -> str:
    return "unhurt" if one.hp >= one.sheet.max_hp else "hurt" if 2 * one.hp > one.sheet.max_hp else "badly hurt"


def not_for_players(action: int) -> Refusal:
    return Refusal(f"Action #{action} is not for players' eyes.", "The GM can see it without --players.")
