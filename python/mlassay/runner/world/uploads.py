"""The files of a made-up web request."""

from typing import Any, Callable, Dict, Iterator, List, Tuple


class Uploads:
    """Has a file under any name. The stub `sent` says which names, and how many files, a request has."""

    def __init__(self, sent: Any, make: Callable[[str], Any]) -> None:
        self._sent = sent
        self._make = make
        self._files: Dict[str, Any] = {}

    def __getitem__(self, name: Any) -> Any:
        if str(name) not in self._files:
            self._files[str(name)] = self._make(str(name))
        return self._files[str(name)]

    def __contains__(self, name: Any) -> bool:
        return name in self._sent

    def __len__(self) -> int:
        return len(self._sent)

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def get(self, name: Any, default: Any = None) -> Any:
        return self[name] if name in self else default

    def getlist(self, name: Any) -> List[Any]:
        return [self[f"{name}{number or ''}"] for number in range(len(self))]

    def keys(self) -> List[str]:
        return [f"file{number or ''}" for number in range(len(self))]

    def values(self) -> List[Any]:
        return self.getlist("file")

    def items(self) -> List[Tuple[str, Any]]:
        return list(zip(self.keys(), self.values()))
