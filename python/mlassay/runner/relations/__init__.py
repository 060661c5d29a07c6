"""Checks that every model should pass. Each varies one call of a case, and compares the runs.

A relation is a file here with `applies(specimen)` and `check(specimen)`. `check` gives a violation, or None where the
relation holds, and raises `Undecided` where the code doesn't take the varied call.
"""

import importlib
import traceback
from typing import Any, List

from ..base.channel import Message
from ..cases.calls import CaseCalls
from ..networks.layers import Arguments
from ..networks.leaves import leaves
from ..source.project import Project
from ..targets.callees import Callee


class Variation:
    """Changes a case's arguments before its call. `facts` says whether that applied."""

    def __init__(self, name: str) -> None:
        self.facts: Message = {}
        self._name = name

    def apply(self, receiver: Any, arguments: Arguments) -> Arguments:
        from . import variations  # only here, since it needs NumPy

        varied = variations.varied(self._name, arguments, variations.settings_of(receiver, arguments))
        self.facts = {"variation": self._name, "checked": [self._name]} if varied else {}
        return varied or arguments


def check(request: Message, result: Any, project: Project, callees: List[Callee], calls: CaseCalls) -> Message:
    """Makes the checks of a case that has returned, and gives what `CheckFacts` in `model/trace.h` holds."""
    facts: Message = {"checked": [], "violations": [], "broke": {}, "variations": []}
    try:
        from . import variations
        from .specimen import Specimen, Undecided

        facts["result_shapes"] = [str(getattr(leaf, "shape", "")) for leaf in leaves(result)]
        specimen = Specimen(project, callees, calls, request["input"]["call"])
    except Exception:
        return facts  # there is no NumPy, or its tensors are symbolic, nested or sparse
    for name in request["checks"]:
        try:
            if name in variations.NAMES:
                settings = variations.settings_of(specimen.model(), specimen.arguments)
                facts["variations"] += [name] if variations.varied(name, specimen.arguments, settings) else []
                continue
            relation: Any = importlib.import_module("." + name.replace("-", "_"), __name__)
            if not relation.applies(specimen):
                continue
            violation = relation.check(specimen)
        except Undecided:
            continue
        except Exception as error:
            facts["broke"][name] = traceback.format_exception_only(type(error), error)[-1].strip()
            continue
        facts["checked"].append(name)
        facts["violations"] += [{"check": name, **violation}] if violation else []
    return facts
