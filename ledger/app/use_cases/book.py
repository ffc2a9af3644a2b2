"""Looking things up in the book, and writing it out."""

from msgspec.structs import replace

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.use_cases import outputs
from ledger.core import presets
from ledger.core.games import ruleset_of
from ledger.grammar.requests.book import ExportBook, ShowBook
from ledger.model.state import State
from ledger.queries import book
from ledger.readers.files.books import toml_books


def _state(context: Context) -> State:
    """Return the campaign's state, or an empty one if there is no campaign."""
    return with_rules_for_the_book(context.campaign.state() if context.has_campaign() else State())


def with_rules_for_the_book(state: State) -> State:
    """Return the state, under the default preset if it has no rules that can work out a monster's figures."""
    if state.rulebook and ruleset_of(state.rulebook).has_book_monsters():
        return state
    return replace(state, rulebook=presets.preset(presets.DEFAULT))


def show(context: Context, request: ShowBook) -> Result:
    return Result(*book.look_up(_state(context), " ".join(request.words)))


def export(context: Context, request: ExportBook) -> Result:
    state = _state(context) if request.whole else context.campaign.state()
    text = toml_books.export(book.all_entries(state) if request.whole else state.book)
    notes = [] if request.whole or state.book else ["You have no entries of your own. --all gives the built-in ones."]
    return outputs.toml(text, request.output, context.campaign.log.path if context.has_campaign() else None, notes)
