"""The history as the players know it. All that they are shown is made from this, which holds no secret."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from ledger.core import knowledge
from ledger.core.knowledge import Knowledge
from ledger.core.redactor import Redactor
from ledger.core.transition import GameTransition, involved_in
from ledger.kernel.corrections import undone
from ledger.kernel.events import Corrected, Remarks
from ledger.kernel.records import Version
from ledger.kernel.snapshots import Snapshot
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.queries.audience.known_versions import known_versions
from ledger.queries.audience.public_transitions import public_transition, public_version
from ledger.queries.audience.view import View


class PlayersView(View):
    """A View that leaves out everything that players may not know."""

    for_players = True

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(super().now().secrets)

    def now(self) -> State:
        return self._knowledge.state(super().now(), (self.last_action + 1,))

    def _for_turns(self) -> State:
        """Return the round as players know it, but with the true sheets and arms of those whom they see.

        Whether a spear strikes first hangs on those, and the table hears the answer. Secret foes and marks stay out.
        """
        seen, true = self.now(), super().now().on_stage
        on_stage = {who: replace(true[who], conditions=one.conditions) for who, one in seen.on_stage.items()}
        return replace(seen, on_stage=on_stage)

    def names(self) -> None:
        return None

    def _shown(self, step: GameTransition) -> GameTransition:
        """Return a step cut down for players, in today's history.

        A later correction may have made its old setting secret.
        """
        return self._cut(self.with_changes(step))

    def _cut(self, step: GameTransition) -> GameTransition:
        return public_transition(self._knowledge, self._as_known(step))

    def _as_changed(self, step: GameTransition) -> GameTransition | None:
        """Return one side of a change as players know it.

        A struck side keeps its public events, so that its outcomes can be told. Its text is never quoted.
        """
        if not self._is_known(step):
            return None
        shown = public_transition(self._knowledge, replace(step, struck=False))
        return replace(shown, struck=step.struck) if shown.version.events else None

    def _all_shown(self, start: Snapshot[State], after: int, everything: bool) -> Iterator[GameTransition]:
        return map(self._shown, filter(self._is_known, self._from(start, after, everything)))

    def _recorded(self, step: GameTransition) -> Version:
        return public_version(self._knowledge, self._as_known(step))

    def _rules_known(self, state: State) -> tuple[int, Rulebook | None]:
        return knowledge.rules_number(state), knowledge.rulebook(state)

    def only_adds_to(self, earlier: Snapshot[State]) -> bool:
        """Also require the secrets to be the same, since making or revealing one changes how the past is shown."""
        return earlier.state.secrets == self._knowledge.now and super().only_adds_to(earlier)

    def source(self) -> None:
        """Return None, so that nothing is cached: a secret that is revealed later changes how the past is shown."""

    def _counts_as_touched(self, step: GameTransition) -> bool:
        return step.struck

    def _as_known(self, step: GameTransition) -> GameTransition:
        """Return a step with the version number that players know, and without a correction's remarks if they are
        secret.
        """
        version = step.version
        if version.version > 1:
            return replace(step, version=replace(version, version=self._number(step)))
        if (
            version.correction
            and version.declared.remarks != Remarks()
            and self._reason_tells(step, version.correction)
        ):
            return replace(step, version=replace(version, declared=replace(version.declared, remarks=Remarks())))
        return step

    def _reason_tells(self, step: GameTransition, correction: Corrected) -> bool:
        """Return True if a correction's reason could give a secret away.

        It could if the correction was itself undone, or is about an action that involves someone unseen.
        """
        if step.version.action in undone(self._later_corrections(step.version).values()):
            return True
        keys = (key for key in (*correction.strike, *correction.restore) if key[0] == correction.of)
        involved = (who for key in keys for who in involved_in(self._history.log.version(key)))
        sees = Redactor(self._knowledge, step).sees
        return any(who in self._knowledge.now.names or (step.find(who) and not sees(who)) for who in involved)

    def _is_known(self, step: GameTransition) -> bool:
        version = step.version
        if not step.struck:
            return not (version.correction and version.declared.remarks.secret)
        return version.version in self._known_versions(step)

    def _number(self, step: GameTransition) -> int:
        """Return a version's number, counting only the versions that players know of."""
        return 1 + bisect_left(self._known_versions(step), step.version.version)

    def _known_versions(self, step: GameTransition) -> list[int]:
        action = step.version.action
        if action not in self._versions_known:
            self._versions_known[action] = known_versions(self._history, self._knowledge, step)
        return self._versions_known[action]

    @cached_property
    def _versions_known(self) -> dict[int, list[int]]:
        return {}

    def _later_corrections(self, version: Version) -> dict[int, Corrected]:
        return self._history.corrections(self._history.versions_of(version.action)[0][0])
