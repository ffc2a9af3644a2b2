"""`backup`, `export` and `import`, and copying the examples."""

import shutil
from pathlib import Path

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.terminal_lines import affray_line
from ledger.app.use_cases import outputs
from ledger.app.use_cases.importing import import_log
from ledger.grammar.requests.backups import Backup, Export, Import
from ledger.kernel.refusal import Refusal
from ledger.model.words import counted
from ledger.store import backup_folder, backups, copies, transfer
from ledger.store.files import free_name, whole_file
from ledger.store.packaged import folder_named
from ledger.store.receipts import Receipt
from ledger.text.lines import Line


def backup(context: Context, request: Backup) -> Result:
    log, file = context.campaign.log, request.file
    with context.watch("Backing up", log.head().seq) as progress:
        if file is None:
            made = backups.in_folder(log, "backup", progress)
        else:
            made = backups.copy(log, free_name(file / log.path.name) if file.is_dir() else file, progress)
    notes = []
    if made.suffix == ".affray" and made.parent.resolve() == log.path.parent.resolve():
        try:
            copies.add_spare(log.path, made)
        except Refusal as refusal:
            notes.append(f"Commands in this folder will need -c until the backup is moved. {refusal.cause}")
    return Result({"file": str(made)}, [Line(f"Backed up to {made}")], notes, saved=True)


def export(context: Context, request: Export) -> Result:
    path = request.path
    if path.suffix.lower() in (".csv", ".parquet"):
        from ledger.app.use_cases import statistics

        return statistics.export(context, request)
    if path.suffix.lower() != ".jsonl":
        hint = "End it in .jsonl for the whole log, or in .csv or .parquet for one table."
        raise Refusal(f'The name "{request.output}" does not say which format to write.', hint)
    if request.view:
        raise Refusal("A .jsonl file is always the whole log.", "Leave out --view, or write .csv or .parquet.")
    with context.watch("Exporting", 0) as progress:
        head, damage, lost, kept = transfer.export(context.path, path, progress)
    lines = [Line(f"Wrote {counted(head.seq, 'event')}, through action #{head.action}, to {path}.")]
    if damage:
        gone = f"{counted(lost, 'event') if lost else 'whatever came'}, from action #{head.action + 1} on"
        lines += [Line(f"The campaign is damaged: {damage.what}.", "grim"), Line(f"LOST: {gone}.", "grim")]
        lines.append(Line(f"A backup in {backup_folder.folder_of(context.path)} may hold more: see `restore`."))
        line = affray_line("import", path, "-c", context.path)
        lines.append(Line(f"To play on from here, move {context.path} out of the folder, and: {line}"))
    data = {"file": str(path), "events": head.seq, "head": head.hash, "damage": damage and damage.what, "lost": lost}
    return outputs.written(Result(data, lines, ok=damage is None), kept)


def import_(context: Context, request: Import) -> Result:
    path = context.new_path()
    with context.watch("Importing", 0) as progress:
        head = import_log(request.file, path, progress)
    said = f"Imported {counted(head.seq, 'event')} into {path}. Receipt: {Receipt.of(head)}"
    return Result({"file": str(path), "events": head.seq, "head": head.hash}, [Line(said)], saved=True)


def copy_examples(folder: Path | None) -> Path:
    """Copy the example files into a new folder, and return it."""
    folder = folder or free_name(Path("affray-demo"))
    try:
        folder.mkdir()
        for example in folder_named("examples").glob("*.*"):
            with whole_file(folder / example.name) as draft:
                shutil.copyfile(example, draft)
    except OSError as problem:
        raise Refusal(f"The folder {folder} cannot be made: {problem.strerror}.", "Name a new one.") from None
    return folder
