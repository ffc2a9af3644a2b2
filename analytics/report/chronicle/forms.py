"""Lays the chronicle out for the terminal, as Markdown, and as a page."""

from collections.abc import Iterator
from pathlib import Path

from analytics.report.chronicle.book import Book, BookSection
from analytics.report.pages.rendering import render
from ledger.text.lines import Line, printable
from ledger.text.tables import markdown_safe

_PAGE = Path(__file__).with_name("templates") / "chronicle.html"


def html(book: Book) -> str:
    return render(_PAGE, **book._asdict())


def markdown(book: Book) -> str:
    titles = [chapter.title for chapter in book.chapters]
    contents = [f"{at}. [{title}](#{title.lower().replace(' ', '-')})" for at, title in enumerate(titles, 1)]
    blocks = [
        "**For the GM only: this shows secrets.**" if book.for_gm else "",
        *_marked_up(book.cover._replace(title=f"{book.cover.title}: the chronicle"), 1),
        "## Contents",
        "\n".join(contents),
        *(block for chapter in book.chapters for block in _marked_up(chapter, 2)),
        f"Receipt: `{book.receipt}`",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _marked_up(section: BookSection, level: int) -> Iterator[str]:
    def safe(words: str) -> str:
        # Spaces before it would make a block of code, or undo the emphasis around it.
        return markdown_safe(printable(words).strip())

    yield f"{'#' * level} {safe(section.title)}"
    yield section.byline and f"*{safe(section.byline)}*"
    yield " · ".join(f"**{figure}** {label}" for label, figure in section.figures)
    yield from map(safe, section.paragraphs)
    yield "\n".join(f"- **{safe(label)}:** {safe(told)}" for label, told in section.entries)
    yield "\n".join(f"- {safe(item)}" for item in section.items)
    yield safe(section.footnote)
    for part in section.sections:
        yield from _marked_up(part, level + 1)


def text(book: Book) -> Iterator[Line]:
    yield Line(f"{book.cover.title}: the chronicle{' (GM only)' if book.for_gm else ''}", "heading")
    yield from _body(book.cover, 0)
    yield Line(f"Contents: {'; '.join(chapter.title for chapter in book.chapters)}.", "quiet")
    for chapter in book.chapters:
        yield from (Line(""), Line(chapter.title.upper(), "heading"), *_body(chapter, 0))
    yield from (Line(""), Line(f"Receipt: {book.receipt}", "quiet"))


def _body(section: BookSection, depth: int) -> Iterator[Line]:
    if section.byline:
        yield Line(section.byline, "quiet", depth)
    if section.figures:
        yield Line(" · ".join(f"{figure} {label}" for label, figure in section.figures), depth=depth)
    yield from (Line(each, depth=depth) for each in section.paragraphs)
    yield from (Line(f"{label}: {told}", depth=depth) for label, told in section.entries)
    yield from (Line(f"- {each}", depth=depth) for each in section.items)
    if section.footnote:
        yield Line(section.footnote, "quiet", depth)
    for part in section.sections:
        if depth == 0:
            yield Line("")
        yield from (Line(part.title, "notable", depth), *_body(part, depth + 1))
