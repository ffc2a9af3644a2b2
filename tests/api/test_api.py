from functools import partial

import pytest

import affray


def test_the_surface_is_this_and_no_more():
    assert affray.__all__ == [
        "Campaign",
        "Combatant",
        "Event",
        "Player",
        "Proposal",
        "Question",
        "Refusal",
        "Result",
        "Seat",
        "State",
        "__version__",
        "create",
        "open",
    ]
    assert [name for name in vars(affray.Campaign) if name[0] != "_"] == [
        "do",
        "follow",
        "state",
        "events",
        "connect",
        "give_seat",
        "seats",
        "withdraw_seat",
        "player",
        "proposals",
        "take",
        "decline",
        "answer",
        "close",
    ]


def test_a_program_creates_plays_and_reads_a_campaign(tmp_path):
    with affray.create(tmp_path / "x.affray", "-Odd- “name”", rules="bx", seed=1) as campaign:
        campaign.do("add Brom --class fighter --hp 8 --wield sword")
        campaign.do("add orc --hp 9 --ac 6")
        result = campaign.do("attack brom orc 17 4 2")
        assert (result.action, result.ok, result.notes) == (4, True, ["Not needed, and left out: 2."])
        assert "4 damage, hp 9 → 5" in result.text and result.data["events"][-1]["amount"] == 4
        campaign.do("hurt orc 1")
        campaign.do("undo")
    with affray.open(tmp_path / "x.affray") as campaign:
        assert (campaign.state().campaign, campaign.state().combatants["orc"].hp) == ("-Odd- “name”", 5)
        assert campaign.state(players=True).combatants["orc"].hp is None
        assert [(each.action, each.data["amount"]) for each in campaign.events() if each.type == "Damaged"] == [(4, 4)]
        assert campaign.connect().execute("SELECT combatant, amount FROM damage").fetchall() == [("Brom", 4)]
        assert campaign.do("stats").data["hits"] == 1


@pytest.mark.parametrize(
    "line", ["attack nobody orc", "attack --nonsense", "", "--help", "status --HELP", "shell", "init", "run -"]
)
def test_whatever_is_wrong_is_a_refusal(duel, line):
    with affray.open(duel.path) as campaign, pytest.raises(affray.Refusal) as refusal:
        campaign.do(line)
    assert refusal.value.cause and refusal.value.hint


def test_opening_creates_nothing_and_creating_overwrites_nothing(duel):
    with pytest.raises(affray.Refusal, match="no campaign"):
        affray.open("nowhere.affray")
    with pytest.raises(affray.Refusal, match="already exists"):
        affray.create(duel.path)


def test_a_closed_campaign_refuses_every_use(duel):
    with affray.open(duel.path) as campaign:
        before = campaign.state()
    campaign.close()
    lines = (partial(campaign.do, line) for line in ("hurt orc 1", "verify"))
    for use in (*lines, campaign.state, campaign.follow, campaign.connect, lambda: next(campaign.events())):
        with pytest.raises(affray.Refusal, match="has been closed"):
            use()
    with affray.open(duel.path) as again:
        assert again.state() == before


@pytest.mark.parametrize("line", ["give brom 3 torches", "set brom level=9", "wait 1 turn"])
def test_states_that_differ_are_not_equal(duel, line):
    with affray.open(duel.path) as campaign:
        campaign.do("session start")
        before = campaign.state()
        campaign.do(line)
        assert campaign.state() != before
