"""The history as the GM sees it. Queries and reports are made from a View, and reach the log in no other way."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import dropwhile
from pathlib import Path

from msgspec.structs import replace

from ledger.core import turns
from ledger.core.rolls import typo_rolls
from ledger.core.transition import Change, GameTransition, When
from ledger.game.disputes import raised_by
from ledger.kernel.as_written import struck_step, struck_steps
from ledger.kernel.corrections import earliest_change, undone
from ledger.kernel.events import Corrected
from ledger.kernel.records import Head, Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.snapshots import Snapshot
from ledger.model.combatant import Combatant
from ledger.model.disputes import Dispute
from ledger.model.ids import Id
from ledger.model.redacted import has_figures
from ledger.model.rulebook import D20Rules, OldeRules
from ledger.model.state import State
from ledger.queries.audience.changes import changes_made
from ledger.store.history import CampaignHistory
from ledger.store.receipts import ActionReceipt, Receipt


class View:
    """Reads the history for the GM. `PlayersView` overrides some methods to leave secrets out."""

    for_players = False

    def __init__(self, history: CampaignHistory, now: State | None = None) -> None:
        """Make a view. `now` is the state at the history's head, if the caller already has it."""
        self._history = history
        self._given = now
        self._step = lru_cache(maxsize=1)(history.step)
        """An explanation asks several times about one action."""
        self._place = cache(lambda action: history.log.version((action, 1)).order_key)
        self.last_action = history.head.action

    # What the players' view overrides

    def now(self) -> State:
        """Return the present state."""
        self._given = self._given or self._history.now()
        return self._given

    def health(self) -> dict[Id, str]:
        """Return how hurt each combatant on stage appears, or "" if the audience is not told."""
        true = View.now(self)
        is_told = true.secrets.foe_health != "nothing"
        return {
            who: apparent_health(true.on_stage[who]) if is_told or has_figures(one) else ""
            for who, one in self.now().on_stage.items()
        }

    def up_next(self) -> set[Id]:
        """Return those whose turn it is."""
        state = self._for_turns()
        return {turn.who for turn in turns.next_step(state)} if state.round.number else set()

    def _for_turns(self) -> State:
        return self.now()

    def names(self) -> frozenset[str] | None:
        """Return every name, player and side that there has ever been, or None if that takes reading the whole log."""
        return self.now().names

    def _is_known(self, step: GameTransition) -> bool:
        """Return True if the audience may know that a struck version or a correction exists."""
        return True

    def _shown(self, step: GameTransition) -> GameTransition:
        """Return a step as the audience sees it. A correction or a struck version gets the states of its own day."""
        history, version = self._history, step.version
        if version.correction:
            then = history.when_written(history.versions_of(version.action)[0][0]).now()
            return self.with_changes(GameTransition(version, then, then))
        return struck_step(history, version) if step.struck else step

    def _correction(self, action: int, subject: GameTransition) -> GameTransition | None:
        """Return a correction, placed just after the action that it is about, or None if the audience may not know of
        it.
        """
        step = GameTransition(self._history.log.version((action, 1)), subject.after, subject.after)
        return self._cut(self.with_changes(step)) if self._is_known(step) else None

    def _cut(self, step: GameTransition) -> GameTransition:
        """Return a step without what the audience may not know."""
        return step

    def _as_changed(self, step: GameTransition) -> GameTransition | None:
        """Return one side of a change, or None if the audience may not know of it."""
        return step

    def _all_shown(self, start: Snapshot[State], after: int, everything: bool) -> Iterator[GameTransition]:
        on_the_day = {step.version.key: step for step in struck_steps(self._history, start)} if everything else {}
        steps = (on_the_day.get(step.version.key, step) for step in self._from(start, after, everything))
        return map(self.with_changes, steps) if everything else steps

    def _from(self, start: Snapshot[State], action: int, everything: bool) -> Iterator[GameTransition]:
        return dropwhile(lambda step: step.version.order_key < (action,), self._history.steps(start, everything))

    def _recorded(self, step: GameTransition) -> Version:
        return step.version

    def _rules_known(self, state: State) -> tuple[int, D20Rules | OldeRules | None]:
        """Return the number of the rulebook, and the rulebook, as the audience knows them."""
        return state.rules_number, state.rulebook

    # Ranges of actions

    def steps(
        self, *, after: int = 0, session: int = 0, fight: int = 0, everything: bool = False
    ) -> Iterator[GameTransition]:
        """Yield the steps in order of play, from action `after`, or no later than that session or fight.

        With `everything`, struck versions and corrections are included.
        """

        def early_enough(start: Snapshot[State]) -> bool:
            latest = start.state.session
            return (
                start.head.action <= after
                or (latest.number if latest.open else latest.number + 1) < session
                or start.state.fight.number < fight
            )

        starts = self._history.stored_snapshots(early_enough)
        # What is struck out is shown as it was on the day, so it needs a start that no correction has changed.
        starts = (each._replace(as_of=0) for each in starts) if everything else starts
        return self._all_shown(self._history.first_valid(starts), after, everything)

    def only_adds_to(self, earlier: Snapshot[State]) -> bool:
        """Return True if the history has only grown since that snapshot, so all that was shown then still holds."""
        return self._history.passes_through(earlier.head) and not self._history.corrections(earlier.head.seq)

    def steps_after(self, earlier: Snapshot[State]) -> Iterator[GameTransition]:
        """Yield the steps since a snapshot for which `only_adds_to` is True."""
        return self._all_shown(earlier, 0, everything=False)

    def versions(
        self, start: Snapshot[State] | None = None
    ) -> Iterator[tuple[Version, When, bool, D20Rules | OldeRules | None]]:
        """Yield every version but the corrections, with when it was, whether it is live, and the rules after it."""
        for step in self._history.steps(start, everything=True):
            if not step.version.correction and self._is_known(step):
                number, rules = self._rules_known(step.after)
                yield self._recorded(step), step.when._replace(rules=number), not step.struck, rules

    def news(self, after: int) -> list[GameTransition]:
        """Return each action with a number above `after`, as it now stands."""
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
        """Return an action's live version or else its last, or None if the audience may not know of it."""
        step = self._step(action)
        return self._shown(step) if self._is_known(step) else None

    def step(self, action: int) -> GameTransition:
        """Return what `find` does, but refuse if the audience may not know of the action."""
        if step := self.find(action):
            return step
        raise not_for_players(action)

    def state_after(self, action: int) -> State:
        return self._shown(self._step(action)).after

    def other_versions(self, action: int) -> list[GameTransition]:
        """Return the versions of an action that the audience knows of, other than the one that `find` returns."""
        return [self._shown(step) for step in self._versions(action)[1:] if self._is_known(step)]

    def _versions(self, action: int) -> list[GameTransition]:
        """Return all of an action's versions, starting with the one that `find` returns."""
        step = self._step(action)
        others = (other for _, other in self._history.versions_of(action) if other.key != step.version.key)
        return [step, *(GameTransition(other, step.before, step.before, struck=True) for other in others)]

    def sequels(self, action: int) -> Iterator[GameTransition]:
        """Yield the corrections that touched an action, and the actions that answer it."""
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
        if not (correction := step.version.correction):
            return step
        amendment = step.version.action if correction.kind == "amend" else correction.of
        changes = cache(partial(self._changes, correction))
        return replace(step, changes=changes, disputes=partial(self._settled_by, amendment))

    def _settled_by(self, amendment: int) -> list[Dispute]:
        """Return the disputes that an amendment settled, even if it is now undone, under today's names."""
        state = self.now()
        found = (each for each in state.disputes if amendment in each.amendments)
        return [replace(each, name=raised_by(state, [each])) for each in found]

    def _changes(self, correction: Corrected) -> list[Change]:
        changes = changes_made(self._history, correction, self._step)
        shown = (Change(*(side and self._as_changed(side) for side in change)) for change in changes)
        return [change for change in shown if change.old or change.new]

    def corrections(self, after: int) -> Iterator[GameTransition]:
        """Yield each undo, redo and amendment that was made after an action."""
        for action, correction in self._corrections_after(after).items():
            if step := self._correction(action, self._step(correction.of)):
                yield step

    def amendments(self, after: int, until: int) -> Iterator[GameTransition]:
        """Yield the amendments in force that were made in that range of actions, or may have changed any of it."""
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
        """Return the ids of the rolls that were mistyped, and so never came up on a die."""
        return typo_rolls(self._history.log.version, self._history.corrections(start.head.seq if start else 0).values())

    def source(self) -> tuple[Path, Head] | None:
        """Return the campaign's file and the log's head, or None if what is made from this view may not be cached."""
        return self._history.log.path, self._history.head

    def unchanged_since(self, then: Head) -> Snapshot[State] | None:
        """Return the latest snapshot up to which the history is as it was at that head.

        None if it is another log's head.
        """
        history, log = self._history, self._history.log
        if not history.passes_through(then):
            return None
        reached = (earliest_change(log, action, each)[0] for action, each in history.corrections(then.seq).items())
        changed = min([then.action + 1, *reached])
        return history.first_valid(history.stored_snapshots(lambda start: start.head.action < changed))

    def receipt(self, action: int | None = None) -> Receipt:
        """Return the receipt from just after that action was recorded, or by default today's."""
        history = self._history
        return Receipt.of((history.when_written(history.versions_of(action)[0][0]) if action else history).head)

    def action_receipt(self, action: int) -> ActionReceipt:
        """Return the receipt that names an action. Nothing that is recorded later changes it."""
        return ActionReceipt(action, self.receipt(action).digits)


def apparent_health(one: Combatant) -> str:
    return "unhurt" if one.hp >= one.sheet.max_hp else "hurt" if 2 * one.hp > one.sheet.max_hp else "badly hurt"


def not_for_players(action: int) -> Refusal:
    """Return the refusal for an action that players may not see."""
    return Refusal(f"Action #{action} is not for players' eyes.", "The GM can see it without --players.")
