"""Puts the chronicle's chapters together, in order."""

from analytics.report.chronicle.book import Book, BookSection
from analytics.report.chronicle.briefs import briefs
from analytics.report.chronicle.characters import characters, fallen
from analytics.report.chronicle.gathering import CampaignFacts, gather
from analytics.report.chronicle.house_rules import house_rules
from analytics.report.chronicle.how_often import counts_of, how_often
from analytics.report.chronicle.records import records
from analytics.report.chronicle.words import labeled, spans
from analytics.report.english import capital
from ledger.model.combatant import GP
from ledger.model.words import noun_for
from ledger.queries.audience.view import View


def chronicle(view: View, numbers: range, for_gm: bool) -> Book:
    campaign = gather(view, numbers)
    chapters = [
        briefs(campaign),
        *characters(campaign),
        fallen(campaign),
        records(campaign),
        house_rules(campaign.adoptions),
        how_often(counts_of(view, numbers)) if campaign.played else None,
    ]
    latest = (campaign.played or campaign.sessions)[-1]
    return Book(_cover(campaign), [each for each in chapters if each], latest.receipt, for_gm)


def _cover(campaign: CampaignFacts) -> BookSection:
    name, played = campaign.sessions[-1].campaign, campaign.played
    if not played:
        return BookSection(name, paragraphs=["Nothing has been played yet."])
    slain, gold = len(campaign.slain), sum(each.gains.treasure[GP] for each in campaign.sessions)
    figures = {
        noun_for(len(played), "session"): len(played),
        noun_for(len(campaign.fights), "fight"): len(campaign.fights),
        f"{noun_for(slain, 'foe')} slain": slain,
        "fallen": len(campaign.fallen),
        "gp won": gold,
    }
    dates = " to ".join(dict.fromkeys((played[0].date, played[-1].date)))
    run = capital(f"{noun_for(len(played), 'session')} {next(spans(played))}")
    return BookSection(name, f"{run}, {dates}", labeled(figures))
