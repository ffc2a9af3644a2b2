"""Tests looking things up in the book, loading a GM's own entries, and writing them out."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.grammar.completion import completions
from ledger.model import limits
from ledger.model.book import Entry
from ledger.model.state import State
from ledger.readers.files.books import toml_books
from ledger.readers.files.decoding import decode
from tests.support.gm import GM, call

HAG = "AC 6, HD 3*, Att 2 x claw (1d4 + paralysis), ML 9"
FILES = {
    "line.toml": f'[monsters]\n"Bog hag" = "{HAG}"\nghast = {{ like = "ghoul", stats = "HD 4" }}',
    "headed.toml": f'[Monsters."Bog hag"]\nstats = """\n{HAG}\n"""\n[monsters.ghast]\nlike = “ghoul”\nstats = "HD 4"',
    "dotted.txt": f'[monsters]\n"Bog hag".stats = "{HAG}"\nghast.like = "ghoul"\nghast.stats = "HD 4"',
    "lines.csv": f'Name,Stats,Like\nBog hag,"{HAG}",\nghast,HD 4,ghoul',
    "columns.tsv": "Ours\n\nMonster\tAC\tHD\tStars\tAttacks\tDamage\tMorale\tlike\n"
    "Bog hag\t6.0\t3\t1\t2 x claw\t1d4 + paralysis\t9\t\nghast\t\t4\t\t\t\t\tghoul",
    "lines.txt": f"Bog hag: {HAG}\nghast: like ghoul, HD 4",
    "morale_first.md": "**Bog hag:** **ML** 9, AC 6, HD 3*, Att 2 x claw (1d4 + paralysis)\nghast: like ghoul, HD 4",
    "module.txt": f"- **Bog hag** ({HAG})\n- **ghast** (like ghoul, HD 4)",
    "blocks.txt": "Bog hag\nAC 6\nHD 3*\nAtt 2 x claw (1d4 + paralysis)\nML 9\n\nghast\nlike ghoul\nHD 4",
    "headings.md": f"# Ours\n\n## Bog hag\n\nShe lurks, and waits.\n\n{HAG}\n\n## ghast\n\nlike ghoul, HD 4",
    "table.md": f"# Ours\n\n|Name|Stats|Like|\n|---|---|---|\n|**Bog hag**|{HAG}||\n| ghast | HD 4 | ghoul |\n\nEnd.",
}


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm = GM(tmp_path / "caves.affray")
    gm("init")
    return gm


def load(gm, name, text):
    (gm.path.parent / name).write_text(text, encoding="utf-8")
    return f"book load {name}"


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_monsters(gm, name):
    assert "Bog hag and ghast" in gm(load(gm, name, FILES[name]))
    hag, ghast = (gm.json(f"book {each}")["entry"] for each in ("bog hag", "ghast"))
    assert (hag["ac"], hag["hd"], hag["morale"], hag["xp"], hag["own"]) == (6, "3*", 9, 50, True)
    assert hag["attacks"] == "2 × claw 1d4 + paralysis"
    assert (ghast["ac"], ghast["hd"][0], ghast["traits"]) == (6, "4", ["undead"])


@pytest.mark.parametrize(
    ("name", "text", "faults"),
    [
        (
            "a.toml",
            'x = "HD 1"\n[monsters]\na = "AC six"\nb = { like = "gohul" }\nc = { like = "d" }\nd = { like = "c" }\n'
            'e = "HD 1"\nE = "HD 2"\nf = { stat = "HD 1" }\n"" = "HD 1"\ng = HD 1\nh = 3\n[monstres]\ni = "HD 1"',
            {1: "no section", 3: "AC six", 4: "ghoul", 5: "like", 6: "like", 8: "line 7", 9: '"stats"', 10: "no name"}
            | {11: "not TOML", 12: "text", 13: '"monsters"'},
        ),
        ("b.txt", "a: AC varies, HD 1\nb: HD q, AC 5\nc: AC 5, HD 1", {1: "AC varies", 2: "HD q"}),
        (
            "a.csv",
            "Name,AC,HD\n,5,1\na,six,1\nb,5,02-Jan\nc,5,1,7\nd,,\ne,5,1\nf,1-,1\ng,6.0E+00,1",
            {2: "no name", 3: "six", 4: "date", 5: "more cells", 6: "no figures", 8: "plain", 9: "plain"},
        ),
        (
            "a.txt",
            "a: AC 5, HD 1\nb: Att 1 x bite (1d6)\n\nc\nAC 5, HD 1\n\nAC 4, HD 2\n\nA: AC 3, HD 3",
            {2: "neither AC nor HD", 7: "no name", 9: "line 1"},
        ),
    ],
)
def test_all_faults_are_listed_with_their_lines(gm, name, text, faults):
    said = re.findall(r"(?m)^ *(line [0-9]+): (.*)", gm.refused(load(gm, name, text)))
    assert [place for place, _ in said] == [f"line {number}" for number in faults]
    assert [(cause, word) for (_, cause), word in zip(said, faults.values(), strict=True) if word not in cause] == []


def test_it_says_what_is_replaced_and_what_is_only_a_reminder_and_undo_takes_it_back(gm):
    said = gm.call(load(gm, "a.txt", "Orc: AC 2, HD 1; Special: sings badly")).err
    assert "built-in: orc" in said
    assert "sings badly" in said
    assert "loaded before: Orc" in gm.call(load(gm, "a.txt", "orc: AC 3, HD 1")).err
    for ac in (3, 2, 6):
        assert gm.json("book orc")["entry"]["ac"] == ac
        gm.call("undo")


def test_a_sheet_may_give_saves_defences_and_a_powers_figures_apart(gm):
    header = "name,ac,hd,attacks,death,wands,paralysis,breath,spells,immune,harmed_only_by,powers,colour"
    row = "wyrm,2,7,1 x bite (2d6) OR 1 x breath,8,9,10,10,12,cold fire(nonmagical),silver magic,"
    said = gm.call(load(gm, "a.csv", f"{header}\n{row}breath kind=acid damage=own-hp a_day=3,green")).err
    assert '"colour"' in said
    assert "saves 8/9/10/10/12" in gm("book wyrm")
    assert gm.json("book wyrm")["entry"]["ruled"] == [
        "breath: acid damage equal to its hp, save against breath for half; 3 a day",
        "immune to cold and ordinary fire",
        "harmed only by silver or magic",
    ]


def test_a_missing_figure_is_pointed_out(gm):
    said = gm.call(load(gm, "a.csv", "Name,AC,HD\nimp,n/a,2\nelk,5,")).err
    assert "imp: No AC" in said
    assert "elk: No HD" in said


def test_too_much_is_refused(gm):
    many = "".join(f"m{number}: AC 5, HD 1\n" for number in range(limits.BOOK_ENTRIES + 1))
    assert "Too many entries" in gm.refused(load(gm, "a.txt", many))
    assert "Too many bytes" in gm.refused(load(gm, "a.txt", "x" * (limits.BOOK_BYTES + 1)))
    assert "no entries" in gm.refused(load(gm, "a.txt", ""))


def test_the_whole_book_loads_back_as_it_was_exported(gm):
    gm(load(gm, "a.txt", FILES["blocks.txt"]))
    gm("book export --all -o all.toml")
    other = GM(gm.path.with_name("other.affray"))
    other("init")
    other("book load all.toml")
    assert sorted(other("book export").split("\n")) == sorted(gm("book export --all").split("\n"))


AWKWARD = st.text(
    st.sampled_from("\"'\\“”#=[]{}.,\n\r\t\0\x1a\x7f\u00a0\u2028\ufeff aé🐉") | st.characters(codec="utf-8")
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.builds(Entry, st.just("monsters"), AWKWARD, AWKWARD, st.none() | AWKWARD), max_size=4))
def test_any_text_survives_export(entries):
    text = decode(toml_books.export(entries).encode(), "a.toml", None, [])
    assert [found[1] for found in toml_books.read(text)] == entries


def test_the_book_needs_no_campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Affray rules:" in call(["book", "ghoul"]).out
    assert "Yours to rule:" in call(["book", "show", "giant", "rats"]).out
    assert "red dragon" in call(["book", "dragon"]).out
    assert "zombie" in call(["book"]).out
    assert "ghoul" in call(["book", "gohul"]).err
    assert not [*tmp_path.iterdir()]


def test_second_words_and_entries_both_complete():
    assert "load" in completions("book ", "lo", State)
    assert completions("book ", "ghou", State) == completions("book show ", "ghou", State) == ["ghoul"]
    assert completions("book export ", "--a", State) == ["--all"]
