"""Writes a page for each character, and the roll of the fallen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from analytics.report import names
from analytics.report.chronicle.book import BookSection, LabeledText
from analytics.report.chronicle.gathering import CampaignFacts, CharacterHistory, DatedMoment
from analytics.report.chronicle.words import calling, labeled, spans, told, when
from analytics.report.english import capital, so_many
from analytics.report.facts.shapes import Session, StoryMoment
from analytics.report.wording.moments import sentence
from ledger.model.combatant import PARTY, XP, Combatant
from ledger.model.redacted import has_figures
from ledger.model.words import counted, listed, noun_for, times_in_words

_MOST = 6
"""A page lists at most this many deeds, and as many near things, so that a long career still fits."""
_MOST_KINDS = 10
_NEAR_THINGS = ("near", "save", "knockout", "collapse", "hold", "drain", "capture", "death", "revival")
_NO_DEED = ("near", "breakage", "save", "blow")
"""Whoever is named as the cause of these has nothing to boast of, and the hardest blow has a line of its own."""


def characters(campaign: CampaignFacts) -> Iterator[BookSection]:
    """Yield a chapter with a page for each player's character, and a shorter one for their companions."""
    careers = list(campaign.careers.values())
    played = [each for each in careers if each.one.sheet.player] or [
        each for each in careers if not each.one.sheet.hireling
    ]
    others = [each for each in careers if all(each is not one for one in played)]
    for title, group in (("The characters", played), ("Their companions", others)):
        if group:
            yield BookSection(title, sections=[_page(campaign, each, group is played) for each in group], indexed=True)


def fallen(campaign: CampaignFacts) -> BookSection | None:
    entries = [LabeledText(each.moment.targets[0].name, _epitaph(campaign, each)) for each in campaign.fallen]
    return BookSection("The fallen", entries=entries) if entries else None


def _slain_by(campaign: CampaignFacts, career: CharacterHistory) -> list[DatedMoment]:
    return [each for each in campaign.slain if each.moment.who and each.moment.who.id == career.one.id]


def _epitaph(campaign: CampaignFacts, death: DatedMoment) -> str:
    one = death.moment.targets[0]
    career = campaign.careers[one.id]
    who = [capital(calling(one)) + "."] if calling(one) else []
    slain = len(_slain_by(campaign, career))
    toll = f", and {so_many(slain, 'foe')} slain" if slain else ""
    life = capital(f"{so_many(len(career.sessions), 'session')} with the party{toll}.")
    sentences = [*who, told(death)]
    if career.sessions:
        sentences.append(life)
    return " ".join(sentences)


def _page(campaign: CampaignFacts, career: CharacterHistory, own_page: bool) -> BookSection:
    one, slain = career.one, _slain_by(campaign, career)
    victims = [each.moment.targets[0] for each in slain]
    facts = {
        "Career": " ".join(_career(campaign, career)),
        "Levels": _levels(career),
        "Foes slain": _victims(victims),
        "Favourite weapon": _weapon(career),
        "Hardest blow": told(career.hardest) if career.hardest else "",
        "Spells": _spells(career.spells),
    }
    deeds = [each for each in career.moments if _is_deed(each.moment, career)]
    near = [each for each in career.moments if _is_near_thing(each.moment, career)]
    # The last death is the end of the career, and no near thing.
    near = near[:-1] if near and near[-1].moment.kind == "death" else near
    parts = [_best("Deeds", deeds), _best("Near things", near)]
    return BookSection(
        one.name,
        capital(calling(one)),
        figures=_figures(career, len(slain)) if own_page and career.sessions else (),
        entries=[LabeledText(label, text) for label, text in facts.items() if text],
        sections=[each for each in parts if each.entries],
        own_page=own_page,
    )


def _figures(career: CharacterHistory, slain: int) -> list[LabeledText]:
    figures = {
        noun_for(len(career.sessions), "session"): len(career.sessions),
        f"{noun_for(slain, 'foe')} slain": slain,
        "damage dealt": career.score.dealt,
        "damage taken": career.score.taken,
    }
    xp = {"XP": career.one.tallies[XP]} if career.one.tallies.get(XP) else {}
    return labeled(figures | xp)


def _career(campaign: CampaignFacts, career: CharacterHistory) -> Iterator[str]:
    one, count = career.one, len(career.sessions)
    yield (
        f"With the party in {noun_for(count, 'session')} {listed([*spans(career.sessions)])}."
        if count
        else "Yet to play."
    )
    if former := [name for name in career.names if name != one.name]:
        yield f"Once called {listed(former)}."
    if death := campaign.dead.get(one.id):
        yield told(death)
    elif one.side != PARTY:
        yield "No longer of the party."
    elif one.absence == "captive":
        yield "Now a captive."


def _levels(career: CharacterHistory) -> str:
    if len(career.levels) < 2 or not has_figures(career.one):
        return ""
    changes = [
        f"{'reached' if new > old else 'fell to'} level {new} {when(session)}"
        for (old, _), (new, session) in pairwise(career.levels)
    ]
    return f"Began at level {career.levels[0][0]}; {'; '.join(changes)}."


def _victims(victims: Sequence[Combatant]) -> str:
    """List the foes whom someone slew, the commonest kinds first."""
    kinds = Counter(map(names.noun, victims)).most_common(_MOST_KINDS)
    said = [names.introduced(one for one in victims if names.noun(one) == kind) for kind, _ in kinds]
    rest = len(victims) - sum(count for _, count in kinds)
    if rest:
        said.append(counted(rest, "other"))
    return f"{capital(listed(said))}." if said else ""


def _weapon(career: CharacterHistory) -> str:
    if not career.weapons:
        return ""
    (weapon, blows), total, score = career.weapons.most_common(1)[0], career.weapons.total(), career.score
    share = counted(total, "attack") if blows == total else f"{blows:,} of {total:,} attacks"
    hits = f" In all, {score.hits:,} of {counted(score.rolls, 'roll')} hit." if score.rolls else ""
    return f"{capital(weapon)}, in {share}.{hits}"


def _spells(spells: Counter[str]) -> str:
    said = [f"{spell} ({times_in_words(casts)})" for spell, casts in spells.most_common()]
    return f"{capital(listed(said))}." if said else ""


def _is_deed(moment: StoryMoment, career: CharacterHistory) -> bool:
    theirs = moment.who is not None and moment.who.id == career.one.id
    return theirs and moment.good and moment.kind not in _NO_DEED


def _is_near_thing(moment: StoryMoment, career: CharacterHistory) -> bool:
    return moment.kind in _NEAR_THINGS and any(one.id == career.one.id for one in moment.targets)


def _session_label(session: Session) -> str:
    return f"Session {session.number}" if session.date else "Between sessions"


def _best(title: str, moments: Sequence[DatedMoment]) -> BookSection:
    """Return a section of the weightiest moments, in the order in which they came."""
    kept = sorted(sorted(range(len(moments)), key=lambda at: -moments[at].moment.weight)[:_MOST])
    more = f"These are the {_MOST} that mattered most, of {len(moments):,}." if len(moments) > _MOST else ""
    by_session = groupby((moments[at] for at in kept), lambda each: _session_label(each.session))
    entries = [LabeledText(label, " ".join(sentence(each.moment) for each in group)) for label, group in by_session]
    return BookSection(title, entries=entries, footnote=more)
