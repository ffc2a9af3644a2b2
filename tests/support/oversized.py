"""Input just past each stated limit, or far past it. The benchmark times the refusals."""

from pathlib import Path

from ledger.model import limits

LINES = {
    "line": ["note", "x" * limits.LINE],
    "note": ["note", "x" * (limits.NOTE + 1)],
    "name": ["add", "x" * (limits.NAME + 1)],
    "count": ["add", "rat", "--count", str(limits.COUNT + 1)],
    "rolled count": ["add", "rat", "--count", "1000d1000"],
    "dice": ["roll", f"{limits.DICE + 1}d6"],
    "sides": ["roll", f"d{limits.SIDES + 1}"],
    "formula": ["roll", "1+" * limits.FORMULA + "1"],
    "nesting": ["roll", "(" * (limits.NESTING + 1) + "1" + ")" * (limits.NESTING + 1)],
    "routine": ["add", "hydra", f"AC 5, Att {limits.ROUTINE + 1} x bite (1d6)"],
    "wait": ["wait", str(limits.WAIT + 1), "days"],
    "script": ["run", "huge"],
    "roster": ["add", "--from", "huge"],
    "rules file": ["rules", "load", "huge"],
    "import": ["import", "huge", "-c", "new.affray"],
}


def make_huge_file(folder):
    with Path(folder, "huge").open("wb") as file:
        file.write(b"x" * (limits.SCRIPT_BYTES + 1))
        file.truncate(10 * limits.SCRIPT_BYTES)
