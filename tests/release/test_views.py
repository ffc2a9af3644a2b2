"""The release's SQL views: their columns, and digests of their rows. See pins.py: they are never recorded again."""

import csv
import json
import shutil
from hashlib import sha256

import pytest

import affray
from tests.release.pins import GOLDEN, HERE, read

VIEWS = read(HERE / "views.json")


def columns_of(db, view):
    return [f"{name} {kind}" for name, kind, *_ in db.execute(f"DESCRIBE {view}").fetchall()]


def rows_of(db, view, columns):
    """Return the number of rows, and a digest of those columns. The order counts, since it is promised."""
    names = ", ".join(f'"{column.split()[0]}"' for column in columns)
    rows = db.execute(f"SELECT {names} FROM {view}").fetchall()
    plain = [[round(value, 9) if isinstance(value, float) else value for value in row] for row in rows]
    return [len(rows), sha256(json.dumps(plain, default=str).encode()).hexdigest()[:16]]


@pytest.mark.parametrize("name", ["house", "olde", "secrets", "abbey"])
def test_the_views_keep_their_columns_and_rows(name):
    with affray.open(shutil.copy(GOLDEN / f"{name}.affray", ".")) as campaign, campaign.connect() as db:
        for view, then in VIEWS.items():
            # New columns go last, or a program that reads `SELECT *` by position would break.
            assert columns_of(db, view)[: len(then["columns"])] == then["columns"], view
            assert rows_of(db, view, then["columns"]) == then[name], view


def test_an_exported_view_keeps_its_columns(gm, tmp_path):
    shutil.copy(GOLDEN / "secrets.affray", gm.path)
    gm("export -o damage.csv")
    header, *rows = csv.reader((tmp_path / "damage.csv").read_text(encoding="utf-8-sig").splitlines())
    names = [column.split()[0] for column in VIEWS["damage"]["columns"]]
    assert (header[: len(names)], len(rows)) == (names, VIEWS["damage"]["secrets"][0])
