"""Tests that the report's facts agree with the SQL views, which are worked out separately."""

from collections import Counter
from contextlib import contextmanager

import pytest

from analytics.report.facts import walk
from analytics.report.wording import chat
from analytics.report.wording.recap import recap
from analytics.warehouse.loading import warehouse
from ledger.app.app import App
from ledger.kernel.history import History
from ledger.queries.audience.choosing import view_of
from tests.support.players import any_line, play_campaign


@contextmanager
def viewing(path, players):
    app = App(str(path))
    try:
        yield view_of(History(app.campaign.log, app.campaign.latest()[0]), players)
    finally:
        app.close()


def eventful_line(state, random):
    """Play a campaign with more of what is rare in random play."""
    who = random.choice([one.name for one in state.on_stage.values()] or ["Odo"])
    rare = [f"cast Odo cure-light {who} --force", f"cast Ael sleep {who} --force", "level Sly --force"]
    rare += ["award --gp 90", f"attack Brom {who} 20 20 --disarm", f"save {who} death 20"]
    return random.choice(rare) if random.random() < 0.15 else any_line(state, random)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("facts") / "random.affray"
    play_campaign(path, 2, 1200, eventful_line)
    return path


@pytest.fixture(scope="module", params=[False, True], ids=["gm", "players"])
def both(request, played):
    """Return the sessions' facts, a function that asks SQL for {key: number}, and their audience."""
    with viewing(played, request.param) as view, warehouse(view, dice=False) as db:

        def ask(query):
            return {row[:-1]: row[-1] for row in db.execute(query).fetchall() if row[-1]}

        yield list(walk.sessions(view, walk.chosen(view, range(1, 10**6)))), ask, request.param


SCORES = {
    "dealt": "combatant_id, sum(amount) FROM damage WHERE combatant_id IS NOT NULL",
    "taken": "target_id, sum(amount) FROM damage WHERE true",
    "rolls": "combatant_id, count(*) FROM attacks WHERE roll IS NOT NULL",
    "hits": "combatant_id, count(*) FROM attacks WHERE roll IS NOT NULL AND hit",
    "expected": "combatant_id, if(count(chance) = count(*), sum(chance), NULL) FROM attacks WHERE roll IS NOT NULL",
}


@pytest.mark.parametrize("figure", SCORES)
def test_scores_of_each_session_and_fight_match_sql(both, figure):
    sessions, ask, players = both

    def found(scores, *key):
        return {(*key, who): value for who, score in scores.items() if (value := getattr(score, figure))}

    whole = {key: n for each in sessions for key, n in found(each.scores, each.number).items()}
    fights = [found(fight.scores, each.number, fight.number) for each in sessions for fight in each.fights]
    assert whole or (players and figure == "expected")
    assert whole == pytest.approx(ask(f"SELECT session, {SCORES[figure]} GROUP BY ALL"))
    by_fight = ask(f"SELECT session, fight, {SCORES[figure]} AND fight IS NOT NULL GROUP BY ALL")
    assert {key: n for each in fights for key, n in each.items()} == pytest.approx(by_fight)


def test_rounds_match_sql(both):
    sessions, ask, _ = both
    rounds = {(each.number, one.number): one.last_round for each in sessions for one in each.fights if one.last_round}
    assert rounds and rounds == ask("SELECT session, fight, max(round) FROM actions WHERE live GROUP BY ALL")


def test_xp_gained_and_total_xp_match_sql(both):
    sessions, ask, _ = both
    gained = {(each.number, who): xp for each in sessions for who, xp in each.gains.xp.items() if xp}
    earned = "FROM experience WHERE side = 'party' AND why IN ('tally', 'award')"
    assert gained and gained == ask(f"SELECT session, combatant_id, sum(amount) {earned} GROUP BY ALL")
    for each in sessions:
        totals = ask(f"SELECT combatant_id, sum(amount) FROM experience WHERE session <= {each.number} GROUP BY ALL")
        for one, xp_gained, xp, _ in each.party:
            assert (xp_gained, xp) == (gained.get((each.number, one.id), 0), totals.get((one.id,), 0))


def test_spells_and_levels_match_sql(both):
    sessions, ask, _ = both
    spells = Counter((each.number, one.who.id, one.spell) for each in sessions for one in each.spells)
    assert spells and spells == ask("SELECT session, combatant_id, spell, count(*) FROM spells GROUP BY ALL")
    levels = {(one.action,): one.amount for each in sessions for one in each.moments if one.kind == "level"}
    assert levels and levels == ask("SELECT action, level FROM levels")


def test_each_death_and_each_feat_of_arms_is_a_moment(both):
    sessions, ask, players = both
    moments = [one for each in sessions for one in each.moments]
    deaths = {(each.action, one.id) for each in moments if each.kind in ("death", "kill") for one in each.targets}
    recorded = set(ask("SELECT action, target_id, 1 FROM falls WHERE outcome = 'died'"))
    # Players see a body even if the deed was secret.
    assert recorded and (recorded <= deaths if players else recorded == deaths)
    feats = Counter((each.action, each.kind) for each in moments if each.kind in ("disarm", "break", "breakage"))
    done = "FROM attempts WHERE succeeded AND kind IN ('disarm', 'break', 'breakage')"
    assert feats and feats == ask(f"SELECT action, kind, count(*) {done} GROUP BY ALL")


def test_a_blow_and_a_save_have_their_own_figures(both):
    sessions, ask, _ = both
    damage = ask("SELECT action, target_id, amount, 1 FROM damage")
    saves = ask("SELECT action, combatant_id, round(chance, 6), 1 FROM saves WHERE passed")
    moments = [one for each in sessions for one in each.moments]
    blows = {(each.action, each.targets[0].id, each.amount) for each in moments if each.kind == "blow"}
    saved = [each for each in moments if each.kind == "save"]
    assert blows and blows <= set(damage)
    assert {(each.action, each.targets[0].id, each.chance and round(each.chance, 6)) for each in saved} <= set(saves)


def test_one_session_alone_is_told_as_it_is_among_the_rest_and_fits(played, both):
    sessions, _, players = both
    with viewing(played, players) as view:
        for each in sessions[-3:]:
            assert recap(walk.session(view, each.number)) == recap(each)
    assert all(len(str(chat.message(recap(each)))) < 2000 for each in sessions)


def test_a_fight_has_the_facts_that_its_chart_needs(example):
    with viewing(example.path, players=False) as view:
        fight = walk.session(view, 3).fights[0]
    ogre = fight.foes[0]
    assert (fight.resumed, fight.last_round, fight.outcome) == (True, 3, "won")
    assert fight.hp[ogre][0][1] - fight.hp[ogre][-1][1] <= fight.scores[ogre].taken and fight.hp[ogre][-1][1] == 0
    turn = fight.turning_point
    assert (turn.kind, turn.action, turn.round) == ("kill", 80, 3) and dict(fight.hp[ogre])[turn.step] == 0
    assert dict(fight.hp[ogre])[turn.step - 1] > 0


@pytest.mark.parametrize(
    ("word", "section"),
    [
        ("gp", "Treasure"),
        ("gems", "Treasure"),
        ("SP", "Treasure"),
        ("silver tongues", "Also counted"),
        ("arrows", None),
    ],
)
def test_a_tally_counts_as_treasure_equipment_or_other(duel, word, section):
    duel.play(f'session start\ntally brom "{word}" 7')
    told = [line.partition(":")[0] for line in duel("report").splitlines()[2:] if word.lower() in line]
    assert told == ([section] if section else [])
