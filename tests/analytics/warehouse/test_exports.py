import csv
import errno
import shutil
from pathlib import Path

import duckdb
import pytest

from analytics.warehouse import exports


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_and_parquet_hold_the_view_in_the_order_of_play(example):
    wanted = example.json(["sql", "FROM attacks"])["rows"]
    assert example.json("export -o attacks.csv") == {"file": "attacks.csv", "view": "attacks", "rows": len(wanted)}
    assert read("attacks.csv") == [{key: "" if v is None else str(v) for key, v in row.items()} for row in wanted]
    example("export -o Ada's.PARQUET")
    found = duckdb.connect().execute("FROM read_parquet(?)", ["Ada's.PARQUET"]).fetchall()
    assert found == [tuple(row.values()) for row in wanted]
    assert [row[0] for row in found] == sorted(row[0] for row in found)


@pytest.mark.parametrize(
    ("options", "view"), [("-o May-Dice.csv", "dice"), ("-o dice.csv --view dam", "damage"), ("-o x.csv", "attacks")]
)
def test_the_option_or_else_the_files_name_chooses_the_view(duel, options, view):
    assert duel.json(f"export {options}")["view"] == view


def test_a_spreadsheet_reads_names_as_text_and_numbers_as_numbers(duel):
    duel.play(
        "".join(f'add "{name}" --hp 5\ntally "{name}" gp -3\n' for name in ("=1+1", "Éowyn", "<b>Imp</b>", "a|b"))
    )
    duel("export -o tallies.csv")
    assert Path("tallies.csv").read_bytes().startswith(b"\xef\xbb\xbfaction,")
    assert [row["combatant"] for row in read("tallies.csv")] == ["Brom", "'=1+1", "Éowyn", "<b>Imp</b>", "a|b"]
    assert {row["amount"] for row in read("tallies.csv")} == {"4000", "-3"}


def test_an_empty_campaign_gives_the_columns(gm):
    gm("init")
    assert gm.json("export -o attacks.parquet")["rows"] == gm.json("export -o attacks.csv")["rows"] == 0
    assert "combatant" in Path("attacks.csv").read_text(encoding="utf-8")


def test_a_failed_write_leaves_the_old_file(example, monkeypatch):
    def full(cell):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("attacks.csv").write_text("old")
    files = sorted(Path().iterdir())
    monkeypatch.setattr(exports, "spreadsheet_safe", full)
    assert "is full" in example.refused("export -o attacks.csv")
    assert (sorted(Path().iterdir()), Path("attacks.csv").read_text()) == (files, "old")


def test_no_export_overwrites_a_campaign(duel):
    shutil.copy(duel.path, "odd.csv")
    assert "no output may overwrite" in duel.refused("export -o odd.csv")
    assert Path("odd.csv").read_bytes() == duel.path.read_bytes()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o x.xlsx", [".jsonl", ".csv", ".parquet"]),
        ("-o nowhere/x.parquet", ["does not exist"]),
        ("-o x.csv --view dise", ['Did you mean "dice"']),
    ],
)
def test_bad_requests_are_refused(duel, options, words):
    message = duel.refused(f"export {options}")
    assert all(word in message for word in words)
