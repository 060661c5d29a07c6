"""The numbers that code looks for among whole-number inputs, such as the label of what is to be ignored."""

from typing import Any

from ..networks.torch_watch import Operation, watching
from .specimen import Changes, Specimen
from .tensors import values_of


def with_marks(specimen: Specimen) -> Changes:
    """For each input that is compared with a number that it lacks, its values with that number in the first place."""
    whole = [one for one in specimen.inputs if one.values.dtype.kind in "iu" and one.values.size > 1]
    changes: Changes = {}

    def perform(operation: Operation) -> Any:
        if operation.name.strip("_") in ("eq", "ne") and [type(one) for one in operation.values[1:]] == [int]:
            compared, mark = values_of(operation.values[0]).ravel().tolist(), operation.values[1]
            for one in whole:
                if mark not in compared and one.values.ravel().tolist() == compared:
                    marked: Any = changes.setdefault(one.name, one.values.astype("int64"))
                    marked.flat[0] = mark
        return operation.run()

    if whole:
        with watching(perform):
            specimen.call(specimen.given())
    return changes
