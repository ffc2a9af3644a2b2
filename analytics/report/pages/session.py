"""Renders a session's page, in HTML or in Markdown. Both tell the recap's story, and add the figures."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from analytics.report.facts.shapes import Fight, Score, Session, StoryNote
from analytics.report.pages.luck import luck
from analytics.report.pages.rendering import render
from analytics.report.pages.timeline import Timeline, timeline
from analytics.report.wording import moments, recap, spoils
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line
from ledger.text.tables import Table


class Paragraph(NamedTuple):
    """One paragraph of the story, with a timeline if it is about a fight."""

    about: StoryNote | Fight | None
    text: str
    timeline: Timeline | None = None

    @property
    def kind(self) -> str:
        return {StoryNote: "note", Fight: "fight"}.get(type(self.about), "between")


def html(session: Session, for_gm: bool) -> str:
    return render("session.html", **_contents(session), for_gm=for_gm)


def markdown(session: Session, for_gm: bool) -> str:
    return render("session.md", **_contents(session), for_gm=for_gm)


def _contents(session: Session) -> dict[str, Any]:
    told = recap.recap(session)
    return {
        "session": session,
        "recap": told,
        "sections": {each.key: each for each in told.sections},
        "story": list(_story(session)),
        "say": moments.sentence,
        "experience": [(each, words) for each in session.party if (words := spoils.experience(each))],
        "harm": harm(session),
        "luck": luck(session),
        "blows": list(_blows(session)),
    }


def _story(session: Session) -> Iterator[Paragraph]:
    # On a page a fight's title is a heading.
    for about, pieces in recap.story(session, titled=False):
        text = " ".join(piece.text for piece in pieces)
        if isinstance(about, Fight):
            steps = next(each.steps for each in session.passages if each.fight is about)
            yield Paragraph(about, text, timeline(about, steps))
        else:
            yield Paragraph(about, text)


def harm(session: Session) -> Table | None:
    """Return the damage that each of the party dealt and took, the deadliest first, or None if there was none."""
    scores = [(each.one.name, session.scores.get(each.one.id, Score())) for each in session.party]
    rows = sorted(((name, each.dealt, each.taken) for name, each in scores), key=lambda row: -row[1])
    return Table(["who", "dealt", "taken"], rows) if any(dealt or taken for _, dealt, taken in rows) else None


def _blows(session: Session) -> Iterator[tuple[str, list[Line]]]:
    """Yield the log's lines for each fight and each stretch between fights, with a heading."""
    for at, (fight, steps) in enumerate(session.passages):
        between = "Afterwards" if at else "Before the fighting" if session.fights else "The whole session"
        if lines := [line for step in steps for line in tell(step)]:
            yield fight.name if fight else between, lines
