"""Tests who may dispute what, and that a player's words stay text."""

import csv
from pathlib import Path

import pytest

import affray
from ledger.queries.situation import bottom_line


@pytest.fixture
def campaign(duel):
    """Return the open campaign, in which the orc has hit Brom (action 4)."""
    duel("attack orc brom 19 2")
    with affray.open(duel.path) as opened:
        yield opened


def refusal(campaign, line):
    with pytest.raises(affray.Refusal) as refused:
        campaign.do(line, players=True)
    return str(refused.value)


def test_a_player_cannot_tell_a_secret_ruling_from_a_struck_or_a_missing_one(campaign):
    for line in ("note the orc lies", "hurt brom 1", "undo"):
        campaign.do(line)
    told = {refusal(campaign, f"dispute {n} no --by brom").replace(f"#{n}", "#N") for n in (0, 5, 6, 99)}
    assert len(told) == 1 and "not a ruling that stands" in told.pop()


def test_players_dispute_only_for_the_party_and_cannot_uphold(campaign):
    assert "only for the party" in refusal(campaign, "dispute 4 no --by orc")
    campaign.do("dispute 4 no --by brom", players=True)
    assert "for the GM" in refusal(campaign, "uphold 4 --reason mine")


@pytest.mark.parametrize(
    "line", ["hurt brom 99", "leave brom", "attack brom orc 19 --choose", "session end", "round 5 2"]
)
def test_a_dispute_may_come_at_any_time_and_changes_nothing_else(campaign, duel, line):
    campaign.do(line)
    before = duel.json("status")
    campaign.do("dispute 4 too hard --by brom", players=True)
    after = duel.json("status")
    assert after["disputes"] == [{"action": 4, "raised": 6, "by": "Brom", "text": "too hard"}]
    assert after | {"disputes": []} == before
    assert "Disputed: #4" in bottom_line(campaign._app.state())


def test_an_amendment_says_once_that_it_settles_a_players_disputes(campaign):
    for words in ("too hard", "and my shield was up"):
        campaign.do(f"dispute 4 {words} --by brom")
    assert [*campaign.do("amend 4 -d damage=1 --yes").notes] == ["This settles Brom's dispute of #4."]


def test_the_limits_are_told_to_the_player(campaign):
    assert "limit is 300" in refusal(campaign, f"dispute 4 {'x' * 301} --by brom")
    assert "empty" in refusal(campaign, 'dispute 4 " " --by brom')
    campaign.do("add Hand --count 8 --side party --hp 3")
    for name in ["brom"] * 3 + [f"hand{n}" for n in range(1, 8)]:
        campaign.do(f"dispute 4 {'x' * 300} --by {name}", players=True)
    assert "by Brom at once: the limit is 3" in refusal(campaign, "dispute 2 no --by brom")
    assert "of #4 at once: the limit is 10" in refusal(campaign, "dispute 4 no --by hand8")
    campaign.do("amend 4 -d damage=1 --yes")
    assert "disputes #4" in campaign.do("dispute 4 no --by brom", players=True).text


@pytest.mark.parametrize("words", ["--secret", "--by=orc", "-- and so on"])
def test_words_that_look_like_options_stay_words_as_a_form_sends_them(campaign, duel, words):
    campaign.do(f'dispute 4 --by brom -- "{words}"', players=True)
    assert duel.json("status")["disputes"][0]["text"] == words


def test_a_players_words_stay_text(duel):
    words = "=1+1 <b>x</b> *y* '); DROP VIEW disputes; --"
    duel("attack orc brom 19 2")
    duel(["dispute", "4", "--by", "brom", "--", words.replace(" ", "\n", 1)])
    for line in (
        "explain 4 -o ruling.html",
        "report -o recap.html",
        "report -o recap.md",
        "export --view disputes -o d.csv",
    ):
        duel(line)
    for name in ("ruling.html", "recap.html"):
        page = Path(name).read_text(encoding="utf-8")
        assert "&lt;b&gt;x" in page and "<b>x" not in page
    markdown = Path("recap.md").read_text(encoding="utf-8")
    assert "DROP VIEW" in markdown and "<b>" not in markdown and " *y* " not in markdown
    (row,) = csv.DictReader(Path("d.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["text"] == f"'{words}"
    assert words in duel("explain 4")


def test_a_snapshot_keeps_a_dispute_and_an_undo_across_it_opens_the_dispute_again(duel):
    notes = "note time passes\n" * 110
    duel.play(f"attack orc brom 19 2\ndispute 4 too hard --by brom\n{notes}")
    duel("amend 4 -d damage=1 --yes")
    assert duel.json("status")["disputes"] == []
    duel("undo")
    duel.play(notes.replace("time", "more time"))
    assert [each["text"] for each in duel.json("status")["disputes"]] == ["too hard"]
    assert "all as recorded" in duel("audit") and "The chain holds" in duel("verify")
