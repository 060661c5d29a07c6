"""Finds out whether an SQLite statement failed only because the program's database was never filled."""

import contextlib
import re
import sys
from typing import Any, Dict, List, Optional

from ..base.misspelling import is_misspelt
from .failed_call import FailedCall, raising_frame

_MOST_WORDS = 200


def lacks_table(call: FailedCall, error: BaseException) -> bool:
    """Tries the statement on an empty copy of the database, with a table added under each of its words in turn.

    The word that changes the failure is the missing table. No table mends a wrong column or wrong syntax.
    """
    sqlite = sys.modules.get("sqlite3")
    if sqlite is None or not isinstance(error, sqlite.OperationalError):
        return False
    frame = raising_frame(error)  # a library over SQLite has the cursor and the statement among its locals
    around = [call.receiver, *call.arguments(), *(frame.f_locals.values() if frame else ())]
    tables = _tables_of(sqlite, around)

    def failure(statement: str, *added: str) -> Optional[Any]:
        with contextlib.closing(sqlite.connect(":memory:")) as copy:
            for definition in (*tables.values(), *(f'CREATE TABLE "{name}" (one)' for name in added)):
                with contextlib.suppress(sqlite.Error):
                    copy.execute(definition)
            try:
                copy.executescript(statement)
            except (sqlite.Error, ValueError) as other:
                return other.args
        return None

    statement = next((one for one in around if type(one) is str and failure(one) == error.args), "")
    words = list(dict.fromkeys(re.findall(r"[^\W\d]\w*", statement)))[:_MOST_WORDS]
    missing = next((word for word in words if failure(statement, word) != error.args), None)
    return missing is not None and not is_misspelt(missing, tables)


def _tables_of(sqlite: Any, around: List[Any]) -> Dict[str, str]:
    """The definitions, by name, in the first database that is open among these objects."""
    for one in around:
        connection = one.connection if issubclass(type(one), sqlite.Cursor) else one
        if issubclass(type(connection), sqlite.Connection):
            with contextlib.suppress(sqlite.Error):
                cursor = connection.cursor()
                cursor.row_factory = None
                return dict(cursor.execute("SELECT name, sql FROM sqlite_master WHERE type IN ('table', 'view')"))
    return {}
