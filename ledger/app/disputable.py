"""Says which rulings may be disputed. That takes the players' view of the log, which no decider has."""

from ledger.game.disputes import RaiseDispute
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.queries.audience.choosing import view_of
from ledger.queries.narration.actions import tell
from ledger.store.history import CampaignHistory


class NotDisputable(Refusal):
    """Raised for a ruling that is secret, struck out or not there. Players may read it: it does not say which."""

    def __init__(self, ruling: int) -> None:
        super().__init__(
            f"#{ruling} is not a ruling that stands and that players can see.", "Find its number in the players' log."
        )


def check_disputable(history: CampaignHistory, state: State, dispute: RaiseDispute) -> None:
    """Refuse a dispute unless players can see both the ruling and the character who raises it."""
    view = view_of(history, players=True, now=state)
    step = view.find(dispute.ruling) if 1 <= dispute.ruling <= view.last_action else None
    if step is None or step.struck or not tell(step):
        raise NotDisputable(dispute.ruling)
    if not view.now().find(dispute.who):
        raise Refusal("Players cannot see that character.", "Give --by one of the party.")
