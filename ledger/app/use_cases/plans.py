"""Looking at the planned rooms."""

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.game.plans import ShowPlans, planned
from ledger.queries import plans


def show(context: Context, request: ShowPlans) -> Result:
    state = context.campaign.state()
    titles = state.rooms if request.title is None else [planned(state, request.title)]
    rooms = {title: state.rooms[title] for title in titles}
    return Result(plans.document(rooms), list(plans.lines(rooms)))
