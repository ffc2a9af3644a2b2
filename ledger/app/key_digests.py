"""The form in which a tablet's or a seat's key is kept, so that the file holds no key that works."""

from hashlib import sha256


def key_digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()
