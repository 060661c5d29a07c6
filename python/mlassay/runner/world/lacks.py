"""Finds out whether a library's call failed because this machine lacks something.

The evidence is what the call tried to reach, the exception's class and attributes, or an experiment that supplies the
missing thing. The wording of a message is never evidence.
"""

import errno
import os
import re
import sys
from typing import Any, Dict, List, NamedTuple, Optional

from ..watch import failure
from . import keywords, sql_tables
from .failed_call import FailedCall, raising_frame
from .files import Files
from .oracle import Oracle

_ML_METHOD = re.compile(r"\.(vision|language|speech)\b")
_NO_ACCESS = (errno.EROFS, errno.ENODEV, errno.ENXIO, errno.ENOTTY)
_FILE_NAME = re.compile(r"[/\\]|\.[A-Za-z]\w{0,10}$")
_LONGEST_PATH = 250


class Lack(NamedTuple):
    """As the report lists it."""

    subject: str
    reason: str


class Lacks:
    def __init__(self, oracle: Oracle, files: Files) -> None:
        self._oracle = oracle
        self._files = files

    def observed(self, call: FailedCall, notes: List[Dict[str, str]]) -> Optional[Lack]:
        """What shows without another call. `notes` are the obstacles that the call met."""
        if any(note["kind"] in ("network", "service") for note in notes):
            return Lack(call.name, "it needs the network")
        for error in failure.chain(call.error):
            if isinstance(error, (FileNotFoundError, NotADirectoryError, IsADirectoryError)):
                return Lack(f"the file {error.filename}" if error.filename else call.name, "it is missing")
            if isinstance(error, PermissionError) or (isinstance(error, OSError) and error.errno in _NO_ACCESS):
                return Lack(call.name, "it needs a file or a device that is out of reach")
            if sql_tables.lacks_table(call, error):
                return Lack(call.name, "it needs a table that the database lacks")
        reason = _unloaded_part(call) or self._missing_part_of_site(call.error)
        return Lack(call.name, reason) if reason else None

    def found_by_experiment(self, call: FailedCall, may_be_other_version: bool) -> Optional[Lack]:
        unknown = keywords.refused(call) if may_be_other_version else None
        if unknown is not None:
            if keywords.is_slip(call.function, unknown):
                return None
            return Lack(call.name, f"the installed version takes no `{unknown}`")
        path = self._missing_path(call)
        return None if path is None else Lack(f"the file {path}", "it is missing")

    def _missing_path(self, call: FailedCall) -> Optional[str]:
        """Native code gives no error number. If the call ends otherwise once the file exists, that was the cause."""
        names = [os.fsdecode(one) for one in call.arguments() if _may_be_path(one, call)]
        places = {name: self._files.place_if_missing(name) for name in names}
        missing = {name: place for name, place in places.items() if place is not None}
        if not missing:
            return None

        def moved(value: Any) -> Any:
            name = os.fsdecode(value) if isinstance(value, (str, os.PathLike)) else ""
            return value if missing.get(name, name) == name else type(value)(missing[name])

        without = call.repeat_with(moved)
        with self._files.empty_files(list(missing.values())):
            return None if call.repeat_with(moved) == without else next(iter(missing))

    def _missing_part_of_site(self, error: Exception) -> Optional[str]:
        """A handler is tested without the modules, settings and extensions that make up the rest of its site."""
        if _is_a(error, "werkzeug.routing", "BuildError"):
            is_known = any(rule.endpoint == getattr(error, "endpoint") for rule in _rules_of(error))
            return None if is_known else "the page that it names may be set up elsewhere"
        if _is_a(error, "django.urls", "NoReverseMatch"):
            return "the page that it names may be set up elsewhere"
        if _is_a(error, "jinja2", "TemplateNotFound") or _is_a(error, "django.template", "TemplateDoesNotExist"):
            return "its template is missing"
        if _is_a(error, "django.core.exceptions", "ImproperlyConfigured"):
            return "it needs a setting or a database that is missing"
        if self._oracle.lacks_package and _may_need_extension(error):
            return "its template may need a package that is stubbed"
        return None


def is_unanswered_service(notes: List[Dict[str, str]]) -> bool:
    """A stub for an ML service's answer would allow anything, so the target is reported as blocked instead."""
    first = next((note for note in notes if note["kind"] in ("network", "service")), None)
    if first is None or first["kind"] != "service":
        return False
    return bool(_ML_METHOD.search(first["subject"])) or "/" not in first["subject"]


def _is_a(error: BaseException, module: str, name: str) -> bool:
    return isinstance(error, getattr(sys.modules.get(module), name, ()))


def _rules_of(error: Any) -> List[Any]:
    return list(error.adapter.map.iter_rules()) if error.adapter else []


def _may_need_extension(error: Exception) -> bool:
    """Extensions add global names, filters and tags. They add no attribute to a value that the view passed in."""
    if _is_a(error, "jinja2", "UndefinedError"):
        frame, jinja = raising_frame(error), sys.modules["jinja2"]
        undefined = [
            one for one in (frame.f_locals.values() if frame else ()) if issubclass(type(one), jinja.Undefined)
        ]
        return all(one._undefined_obj is jinja.utils.missing for one in undefined)
    return _is_a(error, "jinja2", "TemplateSyntaxError") or _is_a(error, "django.template", "TemplateSyntaxError")


def _unloaded_part(call: FailedCall) -> Optional[str]:
    if isinstance(call.error, ImportError):
        return "it needs a package that is missing"
    if _is_a(call.error, "_tkinter", "TclError"):
        return "it needs a screen or a device"
    # OpenCV's models say nothing of a missing file when they are made, and fail when they are used.
    if call.package == "cv2" and hasattr(call.receiver, "empty") and getattr(call.receiver, "empty")():
        return "it needs a model's file that is missing"
    return None


def _may_be_path(value: Any, call: FailedCall) -> bool:
    if type(value) is not str:
        return type(value).__module__.startswith("pathlib") and isinstance(value, os.PathLike)
    is_plain = 0 < len(value) < _LONGEST_PATH and value.isprintable() and "://" not in value
    return is_plain and call.package != "builtins" and bool(isinstance(call.error, OSError) or _FILE_NAME.search(value))
