"""Reuses the line that an action was recorded with."""

from itertools import takewhile

from ledger.grammar.parsing import Parsed, parse_words, syntax_of
from ledger.grammar.root import root
from ledger.grammar.syntax import Phrase, Syntax, phrases
from ledger.kernel.events import Declared
from ledger.readers.words import faces, splitting


def parse_recorded(declared: Declared) -> Parsed:
    """Parse an action's line as it was first typed, or raise a Refusal."""
    return parse_words(_words(declared))


def without_dice(declared: Declared) -> str:
    """Return a line that gives the action as it now stands, and leaves its dice to the record."""
    words = _words(declared)
    parse_words(words)
    syntax, rest = syntax_of(words)
    assert isinstance(syntax, Syntax)
    found = list(phrases(syntax, rest, syntax.declaration.prose))
    arguments = [each for each in found if each.is_argument]
    dice = arguments[len(arguments) - _count_faces(syntax, rest, arguments) :]
    # An amendment may have changed the modifier, or forced the action, since the line was typed.
    mod = getattr(declared.command, "mod", None)
    left_out = {"called", "seed", "force"} if mod is None else {"called", "seed", "force", "mod"}
    kept = [each for each in found if not any(each is die for die in dice) and _option(each) not in left_out]
    options = [*(["--mod", str(mod)] if mod else []), *(["--force"] if declared.remarks.force else [])]
    end = next((at for at, each in enumerate(kept) if each.words == ["--"]), len(kept))
    before, after = ([word for each in part for word in each.words] for part in (kept[:end], kept[end:]))
    return splitting.line_of([*words[: len(words) - len(rest)], *before, *options, *after])


def _words(declared: Declared) -> list[str]:
    """Return the words of the line from its command on, without what came before, such as --seed."""
    words = splitting.words(splitting.as_first_typed(declared.line))
    at = 0
    for phrase in phrases(root, words):
        if phrase.is_argument and phrase.words[0].lower() != "affray":
            break
        at += len(phrase.words)
    return words[at:]


def _option(phrase: Phrase) -> str | None:
    return phrase.option.name if phrase.option else None


def _count_faces(syntax: Syntax, words: list[str], arguments: list[Phrase]) -> int:
    if syntax.declaration.faces_after:
        return len([*takewhile(faces.is_called, (each.words[0] for each in reversed(arguments)))])
    return len(syntax.make_context(syntax.name, list(words)).params.get("faces", ()))
