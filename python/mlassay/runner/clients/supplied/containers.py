"""A message's lists and maps. Like the real ones, they check what is put in, and are no `list` or `dict`."""

from typing import Any, Callable, Dict, Iterable, Iterator, List, MutableMapping, MutableSequence

Check = Callable[[Any], Any]


class Repeated(MutableSequence[Any]):
    def __init__(self, check: Check, items: Iterable[Any] = ()) -> None:
        self._check = check
        self._items: List[Any] = [check(item) for item in items]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[index] = list(map(self._check, value)) if isinstance(index, slice) else self._check(value)

    def __delitem__(self, index: Any) -> None:
        del self._items[index]

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__iter__") and self._items == list(other)

    def __repr__(self) -> str:
        return repr(self._items)

    def insert(self, index: int, value: Any) -> None:
        self._items.insert(index, self._check(value))

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        self._items.sort(key=key, reverse=reverse)

    def add(self, **fields: Any) -> Any:
        """How the old clients appended a message."""
        self.append(fields)
        return self._items[-1]


class Map(MutableMapping[str, str]):
    def __init__(self, check: Check, items: Any = ()) -> None:
        self._check = check
        self._items: Dict[str, str] = {}
        self.update(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __contains__(self, key: Any) -> bool:
        return key in self._items

    def __getitem__(self, key: str) -> str:
        return self._items.setdefault(key, "")  # reading a missing key adds it

    def __setitem__(self, key: str, value: str) -> None:
        self._items[self._check(key)] = self._check(value)

    def __delitem__(self, key: str) -> None:
        del self._items[key]

    def __repr__(self) -> str:
        return repr(self._items)

    def get(self, key: str, default: Any = None) -> Any:
        return self._items.get(key, default)
