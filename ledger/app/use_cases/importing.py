"""Makes a campaign from an exported log."""

from collections.abc import Iterable
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from ledger.kernel.faults import Damage
from ledger.kernel.history import History
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal
from ledger.kernel.taking_snapshots import take_snapshot
from ledger.model import limits
from ledger.readers.files import text_files
from ledger.store import transfer
from ledger.store.opening import new_log


def import_log(file: Path, campaign: Path, progress: Progress = quietly) -> Head:
    """Import a file. The campaign appears only once every hash has held and the whole history has replayed."""
    lines = text_files.lines_of(file, limits.EVENT_BYTES)
    # A file that is missing or is no text is refused before the slow work of making a campaign.
    first = list(islice(lines, 1))
    with closing(lines), new_log(campaign, [file]) as log:
        return load(log, chain(first, lines), file.name, progress)


def load(log: Log, lines: Iterable[bytes], name: str, progress: Progress = quietly) -> Head:
    """Fill an empty log from exported lines, check that it replays, and return its head."""
    try:
        transfer.fill(log, lines, progress)
        history = History(log, log.head())
        state = history.state()
        if state.rulebook is None:
            raise Damage("it has no rules")
    except Damage as damage:
        hint = "Nothing was made. Export it again, or use another copy: an editor that tidies JSON breaks the hashes."
        raise Refusal(f"{name} cannot be imported: {damage.what}.", hint) from None
    take_snapshot(history, state)
    return history.head
