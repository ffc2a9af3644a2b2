import csv
import io
import json
from contextlib import closing
from pathlib import Path

import pytest

from analytics.warehouse import queries
from analytics.warehouse.loading import fetch, warehouse
from ledger.app.result import tabled
from ledger.kernel.history import History
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from ledger.text.layout import laid_out
from tests.support.gm import ROOT


@pytest.fixture
def db(example):
    with closing(example.open()) as campaign, warehouse(View(History(campaign.log, campaign.log.head()))) as db:
        yield db


def reference(db):
    """Return the part of the page that lists the views."""
    return "\n".join(
        f"### `{view}`\n\n{comment}\n\n"
        + ", ".join(f"`{row[0]}` {row[1]}" for row in fetch(db, f"DESCRIBE {view}").rows)
        + "\n"
        for view, comment in queries.views(db).items()
    )


def test_the_page_and_the_help_list_the_views_as_they_are(db, example):
    assert reference(db) in (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")
    assert all(view in example("sql --help") for view in queries.views(db))


@pytest.mark.parametrize(
    "query", ["SHOW TABLES", "DESCRIBE dice", "SUMMARIZE tallies;", "WITH a AS (FROM dice) FROM a -- it's all"]
)
def test_anything_like_a_select_is_taken(db, query):
    assert queries.ask(db, query, 1000).values.rows


FORBIDDEN = {
    "only reads": [
        "DELETE FROM raw.attacks",
        "DROP VIEW attacks",
        "COPY attacks TO 'out.csv'",
        "EXPLAIN ANALYZE COPY attacks TO 'out.csv'",
        "SELECT 1; COPY attacks TO 'out.csv'",
        "ATTACH 'out.db'",
        "SET enable_external_access = true",
        "LOAD './mine.duckdb_extension'",
    ],
    "cannot use files": ["FROM read_csv('mine.csv')", "FROM read_text('mine.csv')", "FROM glob('*')"],
    "takes one": ["SELECT 1; SELECT 2"],
    "is empty": ["", "-- nothing"],
    "syntax error": ["SELEC 1"],
    "nope": ["FROM nope", "SELECT nope FROM dice", "SELECT error('nope')"],
}


def test_a_query_cannot_write_read_files_or_load_extensions(duel):
    Path("mine.csv").write_text("word\nprivate\n")
    files = sorted(Path().iterdir())
    for cause, forbidden in FORBIDDEN.items():
        for query in forbidden:
            message = duel.refused(["sql", "--", query])
            assert cause in message, query
            assert "attacks, attempts" in message or cause == "takes one"
    assert "private" not in duel.refused(["sql", "FROM 'mine.csv'"])
    assert sorted(Path().iterdir()) == files


def test_the_settings_are_locked(db):
    names = ["enable_external_access", "autoload_known_extensions", "lock_configuration"]
    query = "SELECT " + ", ".join(f"current_setting('{name}')" for name in names)
    assert queries.ask(db, query, 1).values.rows == [[False, False, True]]


VALUES = {
    "1.50": 1.5,
    "12345678901234567890.123": "12345678901234567890.123",
    "TIMESTAMP '2020-01-02 03:04:05'": "2020-01-02 03:04:05",
    "'infinity'::TIMESTAMPTZ": "infinity",
    "INTERVAL 1 MONTH": "1 month",
    "[1.5, NULL, 'inf'::DOUBLE]": [1.5, None, "Infinity"],
    "{'a': [true]}": {"a": [True]},
    "MAP {1: 'x'}": {"1": "x"},
    "'a\\xFF'::BLOB": "a\\xFF",
    "'nan'::DOUBLE": "NaN",
    "NULL": None,
    "'=1+1'": "=1+1",
}


def test_any_type_prints_in_every_format(db):
    answer = queries.ask(db, "SELECT " + ", ".join(f"{value} AS same" for value in VALUES), 1)
    printed = {
        form: "\n".join(map(str, laid_out(tabled(form, answer.values.records(), answer.flat()).blocks)))
        for form in ("table", "csv", "markdown", "json")
    }
    assert list(json.loads(printed["json"])[0].values()) == list(VALUES.values())
    assert list(csv.reader(io.StringIO(printed["csv"])))[1][-3:] == ["NaN", "", "'=1+1"]
    assert all("1 month" in text and '{"a": ' in text.replace('""', '"') for text in printed.values())


def test_an_endless_answer_is_cut_with_a_note(example):
    result = example.call(["--json", "sql", "FROM range(1000000000000)", "--limit", "2"])
    assert json.loads(result.out) == {"columns": ["range"], "rows": [{"range": 0}, {"range": 1}], "truncated": True}
    assert "Stopped after 2 rows" in result.err


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT count(DISTINCT range) FROM range(100000000)", "more than 64MB of memory"),
        ("SELECT repeat('x', 1000000) FROM range(25)", "characters"),
    ],
)
def test_a_query_that_needs_too_much_memory_is_refused(db, monkeypatch, query, cause):
    monkeypatch.setattr(queries, "MEMORY", "64MB")
    with pytest.raises(Refusal, match=cause):
        queries.ask(db, query, 100)


def test_ctrl_c_stops_a_long_query(db, ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        queries.ask(db, "SELECT sum(hash(range)) FROM range(20000000000)", 1)


def test_an_empty_campaign_has_columns_and_no_rows(gm):
    gm("init")
    assert gm(["sql", "SELECT face, sides FROM dice", "--format", "csv"]) == "face,sides\n"
