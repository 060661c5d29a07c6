"""Gets a program past a namespace that the installed client has dropped, as in `client.beta.chat.completions`."""

from typing import Any, List

from ..base.import_hooks import after_import
from ..base.introspection import caller, is_plain_lookup
from ..base.misspelling import is_misspelt
from ..source.project import Project
from ..watch.substitutes import Cause
from .oracle import Oracle


def install(oracle: Oracle, project: Project, clients: List[str]) -> None:
    def look_further(resource: Any, name: str) -> Any:
        error = AttributeError(f"{type(resource).__name__!r} object has no attribute {name!r}")
        is_for_project = is_plain_lookup() and project.name_of(caller().f_code.co_filename)
        if name.startswith("_") or not is_for_project or is_misspelt(name, dir(resource)):
            raise error
        return _Dropped(oracle, resource, name, error)

    def adapt(module: Any) -> None:
        for name in ("SyncAPIResource", "AsyncAPIResource"):
            setattr(getattr(module, name), "__getattr__", look_further)

    # The clients of OpenAI and Anthropic come from one generator, which gives each namespace these bases.
    for package in clients:
        after_import(package + "._resource", adapt)


class _Dropped:
    """It has what its parent has, or what the client has under its name. Any other use fails as it would have."""

    def __init__(self, oracle: Oracle, parent: Any, name: str, error: AttributeError) -> None:
        vars(self).update(_oracle=oracle, _parent=parent, _name=name, _error=error)

    def __getattr__(self, name: str) -> Any:
        for owner in (getattr(self._parent._client, self._name, None), self._parent):
            if name in dir(owner) and not callable(getattr(owner, name)):
                subject = f"{type(self._parent).__name__}.{self._name}"
                self._oracle.substitute(
                    subject, "the installed client dropped it, so it is passed over", Cause.SUPPLIED
                )
                return getattr(owner, name)
        raise self._error

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise self._error
