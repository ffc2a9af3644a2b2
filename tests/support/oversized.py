"""Input just past each stated limit, or far past it. The benchmark times the refusals."""

from pathlib import Path

from analytics.balance.field.study import MOST_VALUES
from ledger.grammar.requests.simulate import MOST_RUNS
from ledger.model import limits

LINES = {
    "line": ["note", "x" * limits.LINE],
    "note": ["note", "x" * (limits.NOTE + 1)],
    "name": ["add", "x" * (limits.NAME + 1)],
    "count": ["add", "orc", "--count", str(limits.COUNT + 1)],
    "rolled count": ["add", "orc", "--count", "1000d1000"],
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
    "book file": ["book", "load", "huge"],
    "book lines": ["book", "load", "lines.txt"],
    "book entries": ["book", "load", "entries.txt"],
    "book rows": ["book", "load", "rows.csv"],
    "TOML entries": ["book", "load", "entries.toml"],
    "variants": ["book", "load", "variants.txt"],
    "wandering rows": ["book", "load", "table.toml"],
    "stat line": ["meet", "hag", "AC 5, HD 3, " + "x" * limits.NOTE],
    "met": ["meet", "orc", "--count", str(limits.COUNT + 1)],
    "planned": ["plan", "den", "orc", "--count", str(limits.COUNT + 1)],
    "plan's title": ["plan", "x" * (limits.NAME + 1), "orc"],
    "plan's note": ["plan", "den", "--note", "x" * (limits.NOTE + 1)],
    "prepared": ["prepare", "brom", f"sleep x{limits.PREPARED}, web"],
    "weeks of rest": ["rest", str(limits.DAYS_OF_REST // 7 + 1), "weeks"],
    "weapons given": ["give", "brom", str(limits.ROUTINE + 1), "daggers"],
    "simulated": ["simulate", "--meet", f"orc --count {limits.COUNT + 1}"],
}
RANGES = {
    limits.CASTER_LEVEL: ["cast", "brom", "fireball", "orc", "--level", str(limits.CASTER_LEVEL + 1)],
    limits.EXPLORING: ["explore", str(limits.EXPLORING + 1)],
    limits.NUMBER: ["award", "--gp", str(limits.NUMBER + 1)],
    MOST_RUNS: ["simulate", "--meet", "orc", "--even", "--runs", str(MOST_RUNS + 1)],
    MOST_VALUES: ["balance", "--sweep", "disarm_target=" + ",".join(map(str, range(5, 6 + MOST_VALUES)))],
}
"""These are refused with the range that they must be in."""

_TOO_MANY = range(limits.BOOK_LINES // 2)
BOOKS = {
    "lines.txt": "\n" * (limits.BOOK_LINES + 1),
    "entries.txt": "".join(f"imp {each}: AC 5, HD 1\n" for each in _TOO_MANY),
    "rows.csv": "Name,AC,HD\n" + "".join(f"imp {each},5,1\n" for each in _TOO_MANY),
    "entries.toml": "[monsters]\n" + "".join(f'imp{each} = "AC 5, HD 1"\n' for each in _TOO_MANY),
    "variants.txt": "imp 0: AC 5, HD 1\n" + "".join(f"imp {n + 1}: like imp {n}\n" for n in range(limits.NESTING + 1)),
    "table.toml": f'[wandering]\nfen = "{"fog;" * (limits.TABLE_ROWS + 1)}"\n',
}


def make_huge_file(folder):
    """Write the oversized files that the cases use, including the books."""
    for name, text in BOOKS.items():
        Path(folder, name).write_text(text, encoding="utf-8")
    with Path(folder, "huge").open("wb") as file:
        file.write(b"x" * (limits.SCRIPT_BYTES + 1))
        file.truncate(10 * limits.SCRIPT_BYTES)
