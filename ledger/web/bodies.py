"""Reads a request's body, within a limit on its size."""

from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request

from ledger.model import limits
from ledger.web.refusals import Denied

T = TypeVar("T")


async def raw(request: Request, limit: int = limits.UPLOAD_BYTES) -> bytes:
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > limit:
                raise Denied(413, f"That is too much to send: the limit is {limit:,} bytes.", "Send less.")
    except ClientDisconnect:
        raise Denied(400, "The request was cut off.", "Send it again.") from None
    return bytes(body)


async def decoded(request: Request, kind: type[T], limit: int = limits.REQUEST_BYTES) -> T:
    """Return the JSON body as an object of that type."""
    try:
        return msgspec.json.decode(await raw(request, limit), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise Denied(400, f"The request cannot be read: {problem}.", 'Send JSON, such as {"line": "status"}.') from None
