"""Seats through the public API, and the example bot that uses them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import affray

ROOT = Path(__file__).parents[2]


def test_two_programs_share_seats_proposals_and_questions(duel):
    with affray.open(duel.path) as gm, affray.open(duel.path) as bot:
        ada = bot.player(gm.give_seat("brom"))
        assert bot.seats() == [affray.Seat(character="Brom", at_once=False)]
        for _ in range(2):
            assert ada.propose("attack brom orc", message_id="1") is None
        (proposal,) = gm.proposals()
        assert ada.proposals() == [proposal] and proposal.by == "Brom"
        assert gm.take(proposal.id) is None
        (question,) = ada.questions()
        assert gm.answer(gm.proposals()[0].question, "17") is None
        with pytest.raises(affray.Refusal, match="got there first"):
            ada.answer(question, "20")
        result = ada.answer(ada.questions()[0], "4")
        assert result == next(bot.follow(after=result.action - 1, players=True)) and "events" not in result.data
        with gm.connect() as db:
            assert db.execute("SELECT face, entered_by FROM dice").fetchall() == [(17, None), (4, "Brom")]
        gm.withdraw_seat("brom")
        with pytest.raises(affray.Refusal, match="with a seat"):
            ada.questions()
        with pytest.raises(affray.Refusal, match="one of the party"):
            gm.give_seat("orc")


def test_the_example_bot_lets_each_play_only_their_own(duel):
    duel.play("set brom played_by=Ada\nfight start")
    chat = [
        ("Ada: hello", []),
        ("Gil: !seat Ada Brom", ["Ada plays Brom."]),
        ("Ben: !attack brom orc", ["Ben has no seat. Ask Gil for one."]),
        ("Ada: !attack orc brom", ["A seat acts only for its own character and their hirelings."]),
        ("Ada: !set orc hp=0", ["That line is for the GM."]),
        ("Ada: !attack brom orc 20", ["That waits for Gil."]),
        ("Gil: !decline Brom", ["Declined."]),
        ("Ada: !attack brom orc", ["That waits for Gil."]),
        ("Gil: !take Brom", ["@Ada Brom: hit 1d20?"]),
        ("Ada: !answer 17", ["@Ada Brom: damage 1d6?"]),
        ("Ada: !answer 4", ["#6 Brom hits orc (sword): 17", "    4 damage"]),
        ("Ada: !hits", ["Ada has hit 1 times in 1."]),
    ]
    said = "\n".join([*(line for line, _ in chat), 'Ada: !dispute 6 "It was 5" --by Brom'])
    bot = [sys.executable, ROOT / "examples" / "chat_bot.py", duel.path, "Gil"]
    done = subprocess.run(bot, input=said, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)})
    *replies, dispute = done.stdout.splitlines()
    assert replies == [reply for _, expected in chat for reply in expected]
    assert "It was 5" in dispute
