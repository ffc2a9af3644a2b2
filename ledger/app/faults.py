"""Tells a fault of the campaign's file from a fault of the line that was typed."""

from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal


def is_file_fault(refusal: Refusal) -> bool:
    """Return True if the file is at fault, so that the same line may succeed once the file is mended."""
    return isinstance(refusal, StoreFault)
