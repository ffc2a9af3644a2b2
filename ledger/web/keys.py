"""The GM's key and the players'. They are kept in a file beside the campaign, so that open pages outlive a restart."""

import hmac
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

from ledger.app.private_files import write_private
from ledger.kernel.refusal import Refusal

Audience: TypeAlias = Literal["gm", "players"]
AUDIENCES: tuple[Audience, ...] = ("gm", "players")
FILE = ".affray-keys"
_BYTES = 24


class Keys:
    """The keys of one folder. They are made the first time that they are needed."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE
        kept: list[str] = []
        with suppress(OSError, UnicodeError):
            kept = self._file.read_text(encoding="ascii").split()
        if len({key for key in kept if len(key) >= _BYTES}) == len(kept) == len(AUDIENCES):
            self.of: dict[Audience, str] = dict(zip(AUDIENCES, kept, strict=True))
        else:
            self.of = {}
            self.change(*AUDIENCES)

    def change(self, *audiences: Audience) -> None:
        """Give those audiences new keys, which shuts out whoever has the old ones."""
        self.of |= {each: secrets.token_urlsafe(_BYTES) for each in audiences}
        # In a folder that cannot be written, the keys last only until the server stops.
        with suppress(Refusal):
            write_private(self._file, "".join(f"{self.of[each]}\n" for each in AUDIENCES))

    def audience(self, key: str | None) -> Audience | None:
        """Return whose key it is, or None if it is nobody's."""
        given = (key or "").encode(errors="replace")
        return next((each for each in AUDIENCES if hmac.compare_digest(given, self.of[each].encode())), None)

    def cookie(self, audience: Audience) -> str:
        """Return the name of the audience's cookie. Cookies ignore ports, so each folder's has a name of its own."""
        return f"affray-{audience}-{sha256(bytes(self._file.absolute())).hexdigest()[:8]}"
