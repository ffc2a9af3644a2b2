"""The keys of the GM, the players and each paired tablet.

They are kept in a file beside the campaign, so that open pages outlive a restart. Its first two lines are the GM's key
and the players', and each further line is a tablet.
"""

import hmac
import secrets
import time
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec

from ledger.app.key_digests import key_digest
from ledger.app.private_files import write_private
from ledger.kernel.refusal import Refusal

Audience: TypeAlias = Literal["gm", "players"]
AUDIENCES: tuple[Audience, ...] = ("gm", "players")
FILE = ".affray-keys"
PAIRING_MINUTES = 5
_BYTES = 24


class Tablet(msgspec.Struct, frozen=True):
    """A device that was paired, and so gets the GM's pages."""

    digest: str
    """Of its key, which only the device keeps."""
    name: str
    paired: date


class Keys:
    """The keys of one folder. They are made the first time that they are needed."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE
        self.of: dict[Audience, str] = {}
        self.tablets: list[Tablet] = []
        self._pairing_code, self._pairing_ends = "", 0.0
        lines: list[str] = []
        with suppress(OSError, UnicodeError):
            lines = self._file.read_text(encoding="utf-8").strip().split("\n")
        kept = [line.strip() for line in lines[: len(AUDIENCES)]]
        if len({key for key in kept if len(key) >= _BYTES and key.isascii()}) < len(AUDIENCES):
            self.change(*AUDIENCES)
            return
        self.of = dict(zip(AUDIENCES, kept, strict=True))
        for line in lines[len(AUDIENCES) :]:
            # A damaged line costs only that tablet its key.
            with suppress(msgspec.DecodeError):
                self.tablets.append(msgspec.json.decode(line, type=Tablet))

    def change(self, *audiences: Audience) -> None:
        """Give those audiences new keys, which shuts out whoever has the old ones."""
        self.of |= {each: secrets.token_urlsafe(_BYTES) for each in audiences}
        # In a folder that cannot be written, the keys last only until the server stops.
        with suppress(Refusal):
            self._save()

    def audience(self, key: str) -> Audience | None:
        """Return "gm" for the GM's own key, "players" for the players', and None for any other."""
        return next((each for each in AUDIENCES if _same(key, self.of[each])), None)

    def tablet(self, key: str) -> Tablet | None:
        return next((each for each in self.tablets if _same(key_digest(key), each.digest)), None)

    def start_pairing(self) -> str:
        """Return a code that pairs one tablet, if it is used soon. Any earlier code stops working."""
        self._pairing_code = secrets.token_urlsafe(_BYTES)
        self._pairing_ends = time.time() + PAIRING_MINUTES * 60
        return self._pairing_code

    def stop_pairing(self) -> None:
        self._pairing_ends = 0.0

    def is_pairing_code(self, key: str) -> bool:
        return time.time() < self._pairing_ends and _same(key, self._pairing_code)

    def pair(self, name: str) -> str:
        """Use up the pairing code, and return the new tablet's key."""
        self.stop_pairing()
        key = secrets.token_urlsafe(_BYTES)
        self.tablets.append(Tablet(key_digest(key), name, date.today()))
        with suppress(Refusal):
            self._save()
        return key

    def withdraw(self, digest: str) -> None:
        """Shut a tablet out. Raise Refusal if the file still lists it, since a restart would then let it back in."""
        self.tablets = [each for each in self.tablets if each.digest != digest]
        try:
            self._save()
        except Refusal as refusal:
            if self._file.exists():
                cause = f"It is shut out only until Affray stops. {refusal.cause}"
                raise Refusal(cause, f"Delete {FILE} before you start Affray again.") from None

    def cookie(self, holder: str) -> str:
        """Return the name of a kind of key's cookie. Cookies ignore ports, so each folder's has a name of its own."""
        return f"affray-{holder}-{sha256(bytes(self._file.absolute())).hexdigest()[:8]}"

    def _save(self) -> None:
        lines = [self.of[each] for each in AUDIENCES] + [msgspec.json.encode(each).decode() for each in self.tablets]
        write_private(self._file, "".join(f"{line}\n" for line in lines))


def _same(given: str, kept: str) -> bool:
    """Compare in a time that does not tell how much of a guess was right."""
    return hmac.compare_digest(given.encode(errors="replace"), kept.encode())
