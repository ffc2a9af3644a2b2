"""`restore`: goes back to a backup, lists the backups, or keeps the campaign as it is."""

from pathlib import Path
from typing import Any

from ledger.app.context import DEFAULT_FILE, Context, campaigns_here
from ledger.app.notices import in_words
from ledger.app.result import Result
from ledger.app.terminal_lines import affray_line
from ledger.grammar.requests.backups import Restore
from ledger.kernel.refusal import Refusal
from ledger.store import backup_folder, backups, copies, restoring
from ledger.store.backups import Contents
from ledger.store.chain_reader import identity_of
from ledger.store.copies import DivergedCopy
from ledger.store.files import free_name
from ledger.text.lines import Line
from ledger.text.tables import Table


def restore(context: Context, request: Restore) -> Result:
    if request.keep and request.file:
        raise Refusal("--keep restores nothing, so it takes no file.", "Leave out one or the other.")
    if request.keep:
        return _keep(context)
    return _put_back(context, request.file) if request.file else _listing(context)


def _put_back(context: Context, backup: Path) -> Result:
    """Restore a backup, and say what was moved aside."""
    campaign = context.path if context.named else _place_of(backup)
    with context.watch("Restoring", 0) as progress:
        kept = restoring.restore(backup, campaign, progress)
    now = backups.contents_of(campaign)
    lines = [
        Line(f"Restored {campaign} from {backup}" + (f": {now.name}, through action #{now.actions}." if now else "."))
    ]
    for path in kept:
        was = backups.contents_of(path)
        held = f" ({was.name}, through action #{was.actions})" if was else ""
        lines.append(Line(f"What was there{held} is kept as {path}"))
    notes = []
    try:
        lines += [_left_out(difference) for difference in copies.settle(campaign)]
    except Refusal as refusal:
        notes.append(f"Affray could not remember this choice, and may ask again. {refusal.cause}")
    data = {"file": str(campaign), "from": str(backup), "actions": now and now.actions, "kept": list(map(str, kept))}
    return Result(data, lines, notes, saved=True)


def _keep(context: Context) -> Result:
    """Record that the GM goes on with the campaign as it is."""
    campaign, head = context.path, context.campaign.log.head()
    declined = copies.settle(campaign)
    lines = [Line(f"Going on with {campaign}, through action #{head.action}."), *map(_left_out, declined)]
    data = {"file": str(campaign), "actions": head.action, "kept": [str(each.copy) for each in declined]}
    return Result(data, lines, saved=True)


def _left_out(difference: DivergedCopy) -> Line:
    return Line(f"{difference.copy} still holds {in_words(difference.only_in_copy)}. Affray will never delete it.")


def _place_of(backup: Path) -> Path:
    """Return where in the working folder to restore a backup when no -c is given. It is never over another campaign."""
    here, identity = campaigns_here(), identity_of(backup)
    others = [path for path in here if path.resolve() != backup.resolve()]
    same = [path for path in others if identity and identity_of(path) == identity]
    owner = backup_folder.campaign_of(backup.absolute().parent)
    usual = Path(owner.name if owner else DEFAULT_FILE)
    if owner and usual in same:
        return usual
    if len(same := copies.without_spares(same)) > 1:
        raise Refusal("This folder holds several copies of that campaign.", "Say which to replace with -c PATH.")
    if same:
        return same[0]
    if not owner and len(others) == 1 and identity_of(others[0]) is None:
        # The folder's one campaign is damaged past recognition.
        return others[0]
    if len(others) < len(here):
        # It is in this folder already, and `restoring` says so.
        return backup
    return _not_over_another(usual, backup)


def _not_over_another(campaign: Path, backup: Path) -> Path:
    """Return the campaign's path, or a free name if that file now holds a different campaign."""
    return campaign if identity_of(campaign) in (None, identity_of(backup)) else free_name(campaign)


def _listing(context: Context) -> Result:
    folders = [backup_folder.folder_of(context.path)] if context.named else backup_folder.folders_in(Path())
    found = [(path, backups.contents_of(path)) for folder in folders for path in backup_folder.held_in(folder)]
    if not found:
        place = folders[0] if folders else "this folder"
        raise Refusal(f"There are no backups in {place}.", "If one is elsewhere, name it: affray restore FILE")
    found.sort(key=lambda each: (each[1].recorded, each[1].actions) if each[1] else ("", 0))
    campaigns = [context.path] if context.named else campaigns_here()
    ahead = {path for campaign in campaigns for path in copies.heads_lacked(campaign)}
    rows: list[list[Any]] = [[str(path), *(contents or (None, None, None))] for path, contents in found]
    table = Table(["file", "campaign", "actions", "recorded"], rows)
    lines = [_listed(path, contents, path in ahead) for path, contents in found]
    lines += _ways_back(context, [(path, contents) for path, contents in found if contents])
    return Result({"backups": table.records()}, lines)


def _listed(path: Path, contents: Contents | None, is_ahead: bool) -> Line:
    if contents is None:
        return Line(f"{path}  cannot be read")
    more = ", with play that the campaign lacks" if is_ahead else ""
    return Line(f"{path}  {contents.name}, through action #{contents.actions}, {contents.recorded[:10]}{more}")


def _ways_back(context: Context, oldest_first: list[tuple[Path, Contents]]) -> list[Line]:
    """Return a command for each campaign that restores its latest backup. No two of them aim at one file."""
    latest: dict[str | None, tuple[Path, Contents]] = {}
    for backup, contents in reversed(oldest_first):
        latest.setdefault(identity_of(backup), (backup, contents))
    lines, taken = [], set[Path]()
    for backup, contents in latest.values():
        try:
            place = _not_over_another(context.path, backup) if context.named else _place_of(backup)
        except Refusal as refusal:
            lines.append(Line(f"The latest of {contents.name} is {backup}. {refusal}", "quiet"))
            continue
        while place in taken:
            place = free_name(place.with_stem(f"{place.stem}-old"))
        taken.add(place)
        # With -c, the line means the same wherever AFFRAY_CAMPAIGN points.
        line = affray_line("restore", backup, "-c", place)
        lines.append(Line(f"To go back to the latest of {contents.name}: {line}", "quiet"))
    return lines[::-1]
