"""`try`: trying a change of rules on the campaign's own fights, with nothing recorded."""

from contextlib import closing

from analytics.balance.fights.simulation import seed_from
from analytics.balance.trying import figures, lineup, reading, replaying, wording
from analytics.balance.trying.findings import Findings
from analytics.balance.trying.lineup import Lineup
from analytics.balance.trying.proposal import Proposal
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.grammar.requests.trying import Try
from ledger.kernel.progress import Watcher
from ledger.kernel.refusal import Refusal
from ledger.text.lines import Line

_FIRST_FIGURES_AFTER = 10
"""The first figures are shown after this many replays."""
_MORE_FIGURES_AFTER = (0.01, 0.03, 0.1, 0.3, 0.6)
"""The shares of all the replays after which they are brought up to date."""


def try_rules(context: Context, request: Try) -> Result:
    notes: list[str] = []
    proposed = reading.proposal(context.campaign.state(), request, context.folder, notes)
    with context.viewing("Finding the fights") as view:
        fights = lineup.choose(view, proposed)
    runs, seed = request.runs or replaying.usual_runs(len(fights.setups)), seed_from(context.seed)
    found = _replayed(context.watch, proposed, fights, runs, seed)
    if not found.setups:
        title, reason = [*found.left_out.items()][-1]
        raise Refusal(f"No fight could be played under both sets of rules. In {title}: {reason}", "Try other rules.")
    said = [*notes, *wording.warnings(found)]
    return tabled(
        request.form,
        found.document() | {"runs": runs, "seed": seed, "warnings": said},
        figures.for_a_spreadsheet(found),
        [*wording.answer(found, runs, seed), *map(Line, said)],
        said if request.form == "csv" else (),
    )


def _replayed(watch: Watcher, proposed: Proposal, fights: Lineup, runs: int, seed: int) -> Findings:
    """Play the fights in stages. The title of each stage's progress gives the figures so far."""
    title, total = "Fighting", runs * len(fights.setups)
    first = min(_FIRST_FIGURES_AFTER, total)
    stops = {first, total, *(max(first, int(share * total)) for share in _MORE_FIGURES_AFTER)}
    with closing(replaying.replay(fights.setups, proposed, runs, seed)) as batches:
        for stop in sorted(stops):
            with watch(title, total) as progress:
                for tallies in batches:
                    progress(done := sum(each.pairs for each in tallies))
                    if done >= stop:
                        break
            found = Findings(proposed, fights, tallies)
            title = wording.so_far(found)
    return found
