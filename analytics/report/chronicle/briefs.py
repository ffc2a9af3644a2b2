"""Each session in a few lines."""

from analytics.report.chronicle.book import Section
from analytics.report.chronicle.gathering import Campaign
from analytics.report.english import as_sentence, so_many
from analytics.report.facts.shapes import Fight, Session
from analytics.report.names import introduced
from analytics.report.telling import fights, spoils
from analytics.report.telling.lead import lead
from ledger.model.words import listed

_MOST_FIGHTS = 3


def briefs(campaign: Campaign) -> Section | None:
    sections = [*map(_brief, campaign.played)]
    return Section("The sessions", sections=sections, indexed=True) if sections else None


def _brief(session: Session) -> Section:
    """Its lead, its weightiest fights, and the GM's last word."""
    chosen = sorted(session.fights, key=_weight, reverse=True)[:_MOST_FIGHTS]
    told = {each.action: _gist(each) for each in chosen}
    told |= {note.action: note.text + " (secret)" * note.secret for note in session.notes[-1:]}
    party = introduced(each.one for each in session.party)
    return Section(
        f"Session {session.number}{f': {session.title}' * bool(session.title)}",
        f"{session.date}{f', with {party}' * bool(party)}",
        paragraphs=[lead(session)],
        items=[told[action] for action in sorted(told)],
        footnote=_totals(session, len(session.fights) - len(chosen)),
        short_title=str(session.number),
    )


def _weight(fight: Fight) -> float:
    return max((moment.weight for moment in fight.moments), default=0)


def _gist(fight: Fight) -> str:
    """How it opened, and where it turned."""
    opening, *rest = fights.pieces(fight)
    most = max((piece.weight for piece in rest), default=0)
    return " ".join(piece.text for piece in (opening, *rest) if piece.weight >= most or piece is opening)


def _totals(session: Session, untold: int) -> str:
    xp = session.gains.xp.total()
    gained = listed([*[f"{xp:,} XP"] * (xp > 0), *spoils.found(session.gains)])
    parts = [as_sentence(so_many(untold, "other fight"))] * bool(untold) + spoils.toll(session)
    return " ".join(parts + [f"The party gained {gained}."] * bool(gained))
