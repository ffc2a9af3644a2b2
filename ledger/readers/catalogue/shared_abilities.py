"""Adds to the built-in monsters' stat lines the abilities that are written once for several of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from ledger.model.book import Entry

FILE = Path(__file__).with_name("data") / "abilities.toml"


def with_abilities(monsters: Sequence[Entry]) -> list[Entry]:
    """Return the entries with their abilities written out in full, as a GM would write them."""
    specials: dict[str, list[str]] = {each.name: [] for each in monsters}
    for monster, text in _written():
        specials[monster].append(text)
    return [replace(each, text=_with_specials(each.text, specials[each.name])) for each in monsters]


def _written() -> Iterator[tuple[str, str]]:
    import tomllib

    for name, ability in tomllib.loads(FILE.read_text(encoding="utf-8")).items():
        bearers = ability["of"]
        text = " ".join((ability.get("special") or f"{ability.get('called', name)} ({ability['rule']})").split())
        for monster, figures in (bearers if isinstance(bearers, dict) else dict.fromkeys(bearers, "")).items():
            yield monster, text.format(*(figures if isinstance(figures, list) else [figures]))


def _with_specials(line: str, specials: list[str]) -> str:
    return f"{line}{'; ' if 'Special:' in line else ', Special: '}{'; '.join(specials)}" if specials else line
