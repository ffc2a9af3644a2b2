"""Writes the chapter that tells each session in a few lines."""

from analytics.report.chronicle.book import BookSection
from analytics.report.chronicle.gathering import CampaignFacts
from analytics.report.english import as_sentence, so_many
from analytics.report.facts.shapes import Fight, Session
from analytics.report.names import introduced
from analytics.report.wording import fights, spoils
from analytics.report.wording.lead import lead
from analytics.report.wording.recap import note_text
from ledger.model.words import listed

_MOST_FIGHTS = 3


def briefs(campaign: CampaignFacts) -> BookSection | None:
    sections = [*map(_brief, campaign.played)]
    return BookSection("The sessions", sections=sections, indexed=True) if sections else None


def _brief(session: Session) -> BookSection:
    """Tell a session by its lead, its weightiest fights, and the GM's last note."""
    chosen = sorted(session.fights, key=_weight, reverse=True)[:_MOST_FIGHTS]
    told = {each.action: _gist(each) for each in chosen}
    told |= {note.action: note_text(note) for note in session.notes[-1:]}
    party = introduced(each.one for each in session.party)
    return BookSection(
        session.name,
        f"{session.date}, with {party}" if party else session.date,
        paragraphs=[lead(session)],
        items=[told[action] for action in sorted(told)],
        footnote=_totals(session, len(session.fights) - len(chosen)),
        short_title=str(session.number),
    )


def _weight(fight: Fight) -> float:
    return max((moment.weight for moment in fight.moments), default=0)


def _gist(fight: Fight) -> str:
    """Tell only how a fight opened and where it turned."""
    opening, *rest = fights.pieces(fight)
    most = max((piece.weight for piece in rest), default=0)
    return " ".join(piece.text for piece in (opening, *rest) if piece.weight >= most or piece is opening)


def _totals(session: Session, untold: int) -> str:
    xp = session.gains.xp.total()
    experience = [f"{xp:,} XP"] if xp > 0 else []
    parts = [as_sentence(so_many(untold, "other fight"))] if untold else []
    parts += spoils.toll(session)
    if gained := listed(experience + spoils.found(session.gains)):
        parts.append(f"The party gained {gained}.")
    return " ".join(parts)
