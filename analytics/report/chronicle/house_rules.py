"""Writes the chapter on the rules that the table plays by, whose they are, and when they changed."""

from collections.abc import Iterator, Sequence

from analytics.report.chronicle.book import BookSection, LabeledText
from analytics.report.chronicle.gathering import Adoption
from analytics.report.english import capital
from ledger.core import presets
from ledger.core.patches import difference
from ledger.core.phrases import rule_texts
from ledger.core.phrases.rule_texts import RuleText
from ledger.core.phrases.rules_in_force import changes_in_words, in_force
from ledger.model.rulebook import Rulebook
from ledger.model.standing import RULE_KEY
from ledger.standing.wording import as_rule_texts


def house_rules(adoptions: Sequence[Adoption]) -> BookSection:
    first, *later = adoptions
    changes = [change for adoption in later if (change := _change(adoption))]
    by_author: dict[str, list[str]] = {}
    for _, rule in _in_force(adoptions[-1].new):
        if not rule.is_of_the_base_game:
            remark = f" ({capital(rule.remark)}.)" if rule.remark else ""
            by_author.setdefault(rule.source, []).append(rule.sentence + remark)
    opening = _opening(first) + ("" if changes else " The rules have not changed since.")
    sections = [BookSection(f"In force: {author}", items=sentences) for author, sentences in by_author.items()]
    if changes:
        sections.insert(0, BookSection("What changed, and when", entries=changes))
    return BookSection("The house rules", paragraphs=[opening], sections=sections)


def _in_force(rules: Rulebook) -> list[tuple[str, RuleText]]:
    return [*in_force(rules), *((RULE_KEY + name, text) for name, text in as_rule_texts(rules))]


def _opening(first: Adoption) -> str:
    rules, start = first.new, "Play" if first.session.number == 1 else f"Session {first.session.number}"
    name, key = rules.preset, f"preset={rules.preset}"
    changes = changes_in_words(difference(presets.preset(name), rules)) if name in presets.names() else ""
    about = f" {rule_texts.rule(key, rules).sentence}" if rule_texts.is_known(key) else ""
    return f'{start} began under the "{name}" rules{f", with {changes}" if changes else ""}.{about}'


def _change(adoption: Adoption) -> LabeledText | None:
    session, in_play, old, new, reason = adoption
    if old is None or not (changed := changes_in_words(difference(old, new))):
        return None
    why = [f'The reason given: "{reason}"'] if reason else []
    when = f"{'In' if in_play else 'Before'} session {session.number}"
    return LabeledText(when, " ".join([f"Set {changed}.", *_in_and_out(old, new), *why]))


def _in_and_out(old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Yield a sentence for each rule that came in or went out. One that only took another value has not gone out."""
    before, after = ({key.partition("=")[0]: rule for key, rule in _in_force(rules)} for rules in (old, new))
    for word, rules in (
        ("Now", [rule for key, rule in after.items() if before.get(key) != rule]),
        ("No longer", [rule for key, rule in before.items() if key not in after]),
    ):
        yield from (f"{word}: {rule.sentence.removesuffix('.')} ({rule.author})." for rule in rules)
