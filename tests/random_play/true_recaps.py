"""Invariant: each recap's foes, outcomes and treasure agree with a count made afresh from the SQL views."""

from analytics.report.facts import walk
from analytics.warehouse.loading import warehouse

_FOUGHT = """
    SELECT DISTINCT if(side = 'party', target_id, combatant_id) FROM attacks
    WHERE session = $session AND fight = $fight AND (side = 'party') <> (target_side = 'party')"""
_FLED = "SELECT action FROM actions WHERE live AND command = 'flee' AND session = $session AND fight = $fight"
_KILLED = "SELECT DISTINCT target_id FROM falls WHERE outcome = 'died' AND session = $session AND fight = $fight"
_CHANGED_SIDES = "SELECT who FROM raw.sheets GROUP BY who HAVING count(DISTINCT side) > 1"
_CHARMED = "SELECT DISTINCT target FROM raw.effects WHERE label = 'charmed'"
_SHARED = """
    SELECT coalesce(sum(whole), 0)
    FROM (SELECT floor(sum(gp)) AS whole FROM money WHERE session = $session AND why = 'award' GROUP BY action)
"""
_SHARERS = "SELECT count(*) FROM experience WHERE session = $session AND why = 'award'"
_RECEIVED = "SELECT coalesce(sum(gp), 0) FROM money WHERE session = $session AND why = 'payment' AND gp > 0"
_GIVEN = """
    WITH evening AS (
        SELECT min(position) FILTER (command IN ('session start', 'round', 'attack')) AS opens,
               coalesce(max(position) FILTER (command = 'session end'), max(position)) AS closes
        FROM actions WHERE live AND session = $session
    ), gifts AS (
        SELECT sum(amount) AS net, bool_and(a.position BETWEEN opens AND closes) AS in_play,
               bool_or(joined.position < opens) AS to_a_veteran
        FROM tallies AS t JOIN actions AS a ON a.action = t.action AND a.live
        JOIN combatants AS c ON c.id = t.combatant_id
        JOIN actions AS joined ON joined.action = c.added AND joined.live, evening
        WHERE t.session = $session AND word = 'gp' AND why <> 'award' AND t.side = 'party'
        GROUP BY t.action HAVING net > 0
    )
    SELECT coalesce(sum(net) FILTER (in_play AND to_a_veteran), 0), coalesce(sum(net), 0) FROM gifts"""


def recaps_agree_with_the_sql_views(game):
    view = game.app.view()
    with warehouse(view, dice=False) as db:

        def ids(query, **parameters):
            return {who for (who,) in db.execute(query, parameters).fetchall()}

        wavering = ids(_CHANGED_SIDES) | ids(_CHARMED)
        for session in walk.sessions(view, range(1, game.state.session.number + 1)):
            for fight in session.fights:
                place = {"session": session.number, "fight": fight.number}
                _check_fight(fight, ids(_FOUGHT, **place) - wavering, ids(_KILLED, **place), wavering)
                if fight.outcome == "retreat" and not ids(_FLED, **place):
                    assert not _standing(fight) & set(fight.party) - wavering, fight.number
                game.coverage.played.add(("invariant", f"a fight {fight.outcome}"))
            _check_treasure(db, session)
            died = ids("SELECT target_id FROM falls WHERE outcome = 'died' AND session = $s", s=session.number)
            assert {one.id for one in (*session.slain, *session.fallen)} <= died


def _standing(fight):
    return {who for who, one in fight.on_stage.items() if one.fighting and not one.charmed and not one.absence}


def _check_fight(fight, fought, killed, wavering):
    foes, party = set(fight.foes), set(fight.party)
    assert fought <= foes, f"Fight {fight.number} leaves out {fought - foes}"
    assert foes.isdisjoint(party)
    standing = _standing(fight)
    assert {who for who in foes if fight.on_stage[who].dead} <= killed | wavering or fight.resumed
    if fight.over and foes and foes <= killed - standing and standing & party - wavering:
        assert fight.outcome == "won", fight.number
    if fight.outcome == "won":
        assert not standing & foes - wavering, fight.number
    if fight.outcome == "lost":
        assert not standing & party - wavering, fight.number


def _check_treasure(db, session):
    """Check a session's treasure.

    The views hold shares, so an award may be more by under a coin a head. Other gifts may have been kit.
    """
    place = {"session": session.number}
    (shared,), (sharers,), (loot, given) = (db.execute(each, place).fetchone() for each in (_SHARED, _SHARERS, _GIVEN))
    given += db.execute(_RECEIVED, place).fetchone()[0]
    assert shared + loot <= session.gains.treasure["gp"] <= shared + sharers + given, session.number
