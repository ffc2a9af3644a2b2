"""Hands a request to the use case that its class names.

Each is imported when it is first asked for: DuckDB and SciPy each cost more than a whole attack.
"""

from pkgutil import resolve_name
from typing import Any

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.kernel.refusal import Refusal


def carry_out(context: Context, request: Any) -> Result:
    use_case = resolve_name(f"ledger.app.use_cases.{request.use_case}")
    try:
        result: Result = use_case(context, request)
    except OSError as problem:
        # Even asking whether a file is there can fail, as it does for a name that is too long.
        cause = f"{problem.filename or 'A file or folder'} cannot be used: {problem.strerror or problem}."
        raise Refusal(cause, "Check the name, the folder and its disk.") from None
    return result
