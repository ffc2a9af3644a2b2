"""Writes the chapter of records. Where two are equal, the earlier holds the record."""

from collections import Counter
from collections.abc import Callable

from analytics.report.chronicle.book import BookSection, LabeledText
from analytics.report.chronicle.gathering import CampaignFacts, DatedMoment
from analytics.report.chronicle.words import told, when
from analytics.report.english import as_sentence, so_many
from analytics.report.facts.shapes import Session
from analytics.report.names import introduced
from analytics.report.wording.fights import foes
from ledger.model.combatant import GP, PARTY
from ledger.text.lines import percent


def records(campaign: CampaignFacts) -> BookSection | None:
    found = {
        "Hardest blow dealt": campaign.dealt and told(campaign.dealt),
        "Hardest blow taken": campaign.taken and told(campaign.taken),
        "Most at one stroke": _stroke(campaign),
        "Most foes slain": _slayer(campaign),
        "Longest fight": _longest_fight(campaign),
        "Unlikeliest save": campaign.save and _save(campaign.save),
        "Narrowest escape": _escape(campaign),
        "Richest haul": _best_session(campaign, lambda session: session.gains.treasure[GP], "gp"),
        "Most experience": _best_session(campaign, lambda session: session.gains.xp.total(), "XP among the party"),
    }
    entries = [LabeledText(label, text) for label, text in found.items() if text]
    return BookSection("Records", entries=entries) if entries else None


def _stroke(campaign: CampaignFacts) -> str | None:
    ours = (each for each in campaign.moments if each.moment.who and each.moment.who.side == PARTY)
    strokes = (each for each in ours if each.moment.kind in ("kill", "hold", "turning", "rout") and each.moment.good)
    best = max(strokes, key=lambda each: len(each.moment.targets), default=None)
    return told(best) if best and len(best.moment.targets) > 1 else None


def _slayer(campaign: CampaignFacts) -> str | None:
    slayers = Counter(by.id for each in campaign.slain if (by := each.moment.who) and by.id in campaign.careers)
    return next((f"{campaign.careers[who].one.name}, with {slain:,}." for who, slain in slayers.most_common(1)), None)


def _longest_fight(campaign: CampaignFacts) -> str | None:
    fights = [(session, fight) for session, fight in campaign.fights.values() if fight.last_round]
    if not fights:
        return None
    session, fight = max(fights, key=lambda each: each[1].last_round)
    against = f" against {introduced(foes(fight))}" if fight.foes else ""
    return as_sentence(f"{so_many(fight.last_round, 'round')}{against}, {when(session, fight)}")


def _save(dated: DatedMoment) -> str:
    save = dated.moment
    chance, place = percent(save.chance or 0), when(dated.session, dated.fight)
    return f"{save.targets[0].name} saved against {save.condition}, with a chance of {chance}, {place}."


def _escape(campaign: CampaignFacts) -> str | None:
    near = (each for each in campaign.moments if each.moment.kind == "near")
    nearest = min(near, key=lambda each: each.moment.amount, default=None)
    return nearest and told(nearest)


def _best_session(campaign: CampaignFacts, amount: Callable[[Session], int], unit: str) -> str | None:
    best = max(campaign.sessions, key=amount)
    return f"{amount(best):,} {unit}, {when(best)}." if amount(best) > 0 else None
