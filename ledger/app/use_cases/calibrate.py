"""`calibrate`: finds the scale that makes weapons break as often as is wanted. Nothing is recorded."""

from analytics.balance.breakage import calibration, wording
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.grammar.requests.calibrate import Calibrate
from ledger.kernel.refusal import Refusal
from ledger.text.lines import Line
from ledger.text.tables import Table


def _wanted(request: Calibrate) -> calibration.Wanted:
    if request.one_in and not request.every:
        return calibration.Wanted(request.one_in, "attack roll")
    if request.every and not request.one_in:
        return calibration.Wanted(request.every, "session")
    raise Refusal(
        "Say how often a weapon should break, in one of two ways.",
        "Give --one-in 500 (attack rolls) or --every 4 (sessions).",
    )


def calibrate(context: Context, request: Calibrate) -> Result:
    wanted = _wanted(request)
    with context.reading("Counting") as history:
        found = calibration.calibrate(history, wanted)
    figures, warnings = found.figures(), wording.warnings(found)
    return tabled(
        request.form,
        figures | {"warnings": warnings},
        Table(list(figures), [list(figures.values())]),
        [*map(Line, wording.findings(found)), *(Line(text, "notable") for text in warnings)],
        warnings if request.form == "csv" else (),
    )
