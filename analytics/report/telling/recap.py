"""The whole of a session, in words. Every form of its report carries these same sections."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analytics.report.english import as_sentence, number, so_many
from analytics.report.facts.shapes import Fight, Interval, Moment, Note, Ruling, Session
from analytics.report.names import called, introduced
from analytics.report.telling import fights, spoils
from analytics.report.telling.lead import lead
from analytics.report.telling.moments import sentence
from analytics.report.telling.pieces import OWN_WORDS, Piece, Section
from analytics.report.telling.stopped import stopped
from ledger.model.combatant import Combatant
from ledger.model.words import listed

_RULINGS = {"amendment": 52, "rules": 47, "answer": 46, "overruled": 26, "set": 6}
"""These weights and the ones below are on the scale of a moment's, and settle what a short recap leaves out."""
_NOTE, _FIRST_OR_LAST_NOTE, _DAYS = OWN_WORDS + 1, OWN_WORDS + 2, 54
_XP, _TREASURE, _STOPPED, _PLAYED, _SPELLS, _TOLL, _OTHER_TALLIES = 66, 68, 63, 51, 50, 20, 10


class Recap(NamedTuple):
    campaign: str
    subtitle: str
    lead: str
    sections: list[Section]
    """None of them is empty."""
    receipt: str


def recap(session: Session) -> Recap:
    def section(key: str, title: str, texts: list[str], weight: float, joint: str = " ") -> Section:
        """Each weighs less than the one before, so that a long list does not crowd out the story."""
        return Section(key, title, [[Piece(text, weight - at) for at, text in enumerate(filter(None, texts))]], joint)

    party, people = session.party, session.people.values()
    rulings = [[Piece(each.text, OWN_WORDS if each.has_reason else _RULINGS[each.kind])] for each in _rulings(session)]
    experience = [spoils.experience(each, called([each.one], people)) for each in party]
    sections = [
        Section("story", "The story", [pieces for _, pieces in story(session)]),
        section("spells", "Spells", _spells(session), _SPELLS),
        section("toll", "The toll", spoils.toll(session) * (len(session.fights) > 1), _TOLL),
        section("treasure", "Treasure", spoils.treasure(session.gains), _TREASURE),
        section("tallies", "Also counted", spoils.other_tallies(session.gains), _OTHER_TALLIES, ", "),
        section("xp", "XP", experience, _XP, ", "),
        section("stopped", "Where we stopped", list(stopped(session)), _STOPPED),
        Section("rulings", "Rulings", rulings),
        section("played", "Who played", _who_played([each.one for each in party]), _PLAYED, ", "),
    ]
    filled = [each for each in sections if each.items]
    return Recap(session.campaign, subtitle(session), lead(session), filled, session.receipt)


def subtitle(session: Session) -> str:
    if not session.date:
        return "Before the first session"
    return f"Session {session.number}{f': {session.title}' * bool(session.title)}, {session.date}"


def story(session: Session) -> Iterator[tuple[Note | Fight | None, list[Piece]]]:
    """Each paragraph, after what it tells of. What comes between two notes or fights is one."""
    ends = [each.action for each in (*session.notes[:1], *session.notes[-1:])]
    between: list[Piece] = []
    for each in session.story:
        if isinstance(each, Interval):
            between.append(Piece(as_sentence(f"{so_many(each.days, 'day')} passed"), _DAYS))
            continue
        if isinstance(each, Moment):
            between += [Piece(sentence(each), each.weight)] * _is_news(session, each)
            continue
        yield from [(None, between)] * bool(between)
        between = []
        yield each, fights.pieces(each) if isinstance(each, Fight) else [_note(each, each.action in ends)]
    yield from [(None, between)] * bool(between)


def _is_news(session: Session, moment: Moment) -> bool:
    """The lead has the levels, the spells have a line, and a fight's ending says what became of the beaten."""
    if moment.kind in ("capture", "kill"):
        return not all(any(one.id in fight.foes for fight in session.fights) for one in moment.targets)
    return moment.kind != "level" and (moment.kind != "spell" or moment.cause == "damage")


def _note(note: Note, at_an_end: bool) -> Piece:
    return Piece(note.text + " (secret)" * note.secret, _FIRST_OR_LAST_NOTE if at_an_end else _NOTE)


def _rulings(session: Session) -> list[Ruling]:
    """Without a bare `set` whose outcome is in the story."""
    told = {each.action for each in session.moments}
    return [each for each in session.rulings if not (each.kind == "set" and each.action in told)]


def _spells(session: Session) -> list[str]:
    casters = {each.who.id: each.who for each in session.spells}

    def cast_by(one: Combatant) -> str:
        spells = Counter(each.spell for each in session.spells if each.who.id == one.id and not each.lost)
        times = {1: "", 2: " twice"}
        said = [spell + times.get(count, f" {number(count)} times") for spell, count in spells.items()]
        lost = listed([*dict.fromkeys(each.spell for each in session.spells if each.who.id == one.id and each.lost)])
        deeds = [f"cast {listed(said)}"] * bool(said) + [f"lost {lost} in the casting"] * bool(lost)
        return as_sentence(f"{called([one], session.people.values())} {', and '.join(deeds)}")

    return [*map(cast_by, casters.values())]


def _who_played(party: list[Combatant]) -> list[str]:
    players = dict.fromkeys(one.sheet.player for one in party if one.sheet.player)
    said = [f"{player} ({listed([one.name for one in party if one.sheet.player == player])})" for player in players]
    others = introduced(one for one in party if not one.sheet.player)
    return said + [f"{'with ' * bool(said)}{others}"] * bool(others)
