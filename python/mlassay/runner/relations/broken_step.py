"""Watches PyTorch's optimisers in any case: each step has gradients, and only those made since the last step."""

import functools
import importlib
import linecache
import re
import sys
import traceback
from typing import Any, Dict, List, Optional

from ..base.channel import Message
from ..base.import_hooks import after_import
from ..networks.origins import Origins
from ..networks.torch_watch import sources_of
from ..source.project import Project

# Looking at every gradient would slow a long training.
_MOST_STEPS = 20
_STALE = "the gradients are not cleared between steps, so each step also uses those of all the earlier ones"
_CLEARED = "the gradients are cleared between `backward` and this step, so it changes no weight"
_UNREACHED = "`backward` gave none of this optimiser's weights a gradient, so its step changes nothing"


class _Record:
    """One optimiser, since its last step."""

    def __init__(self, optimizer: Any) -> None:
        self.optimizer = optimizer
        self.stale: Dict[int, Any] = {}  # the gradients that its last step used, and that nothing has cleared
        self.has_backward = False
        self.idle_steps: List[Message] = []
        self.has_worked = False


class Steps:
    def __init__(self, project: Project, has_made_up_parts: bool) -> None:
        """With made-up parts, the optimiser that a function is given need not belong to the model that it trains."""
        self._project = project
        self._here = Origins(project).here
        self._has_made_up_parts = has_made_up_parts
        self.begin()
        after_import("torch", self._install)

    def begin(self) -> None:
        self._records: Dict[int, _Record] = {}
        self._count = 0
        self._losses: List[Any] = []
        self._found: Optional[Message] = None

    def violations(self) -> List[Message]:
        records = self._records.values()
        # Where another optimiser works, an idle one may only be waiting for its stage of the training.
        idle = [] if any(one.has_worked for one in records) else [step for one in records for step in one.idle_steps]
        return [self._found] if self._found else idle[:1]

    def _install(self, torch: Any) -> None:
        optimizers = importlib.import_module("torch.optim.optimizer")
        if not hasattr(optimizers, "register_optimizer_step_pre_hook"):
            return
        optimizers.register_optimizer_step_pre_hook(self._before_step)
        backward = torch.Tensor.backward

        @functools.wraps(backward)
        def watched(loss: Any, *values: Any, **keywords: Any) -> Any:
            self._before_backward(loss)
            return backward(loss, *values, **keywords)

        torch.Tensor.backward = watched

    def _before_backward(self, loss: Any) -> None:
        self._losses = [loss.grad_fn]
        for record in self._records.values() if self._count < _MOST_STEPS else ():
            record.has_backward = True
            kept = {id(one): one.grad for one in _weights_of(record.optimizer) if _has_gradient(one)}
            record.stale = {key: grad for key, grad in record.stale.items() if kept.get(key) is grad}

    def _before_step(self, optimizer: Any, values: Any, keywords: Dict[str, Any]) -> None:
        self._count += 1
        place = self._here() if self._count < _MOST_STEPS else None
        if place is None or any(map(callable, (*values[1:], *keywords.values()))) or self._is_within(optimizer):
            return  # with a closure, the step makes its own gradients
        record = self._records.setdefault(id(optimizer), _Record(optimizer))
        weights = _weights_of(optimizer)
        now = {id(one): one.grad for one in weights if _has_gradient(one)}
        if record.has_backward and record.stale and all(now.get(key) is grad for key, grad in record.stale.items()):
            self._found = self._found or _violation(place, _STALE, self._repair(optimizer, place))
        record.has_worked |= bool(now)
        if not now and self._losses and not record.idle_steps:
            is_reached = not sources_of(self._losses).keys().isdisjoint(map(id, weights))
            is_meant_to_be = not self._has_made_up_parts and any(one.requires_grad for one in weights)
            # A gradient may be zero by chance, but is None only where nothing made it, or something took it away.
            if all(one.grad is None for one in weights) and (is_reached or is_meant_to_be):
                record.idle_steps.append(_violation(place, _CLEARED if is_reached else _UNREACHED, None))
        record.stale, record.has_backward = now, False

    def _is_within(self, optimizer: Any) -> bool:
        """Whether another optimiser takes this step, as one that wraps it does."""
        kind = sys.modules["torch"].optim.Optimizer
        holders = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe(2)))
        return any(isinstance(one, kind) and one is not optimizer for one in holders)

    def _repair(self, optimizer: Any, step: Message) -> Optional[Message]:
        """It goes after the step, so that gradients which are meant to add up before one still do."""
        frame = next(one for one, _ in traceback.walk_stack(sys._getframe(1)) if self._here([(one, 0)]))
        holder = getattr(frame.f_locals.get("self"), "__dict__", {})
        names = [name for name, value in {**frame.f_globals, **frame.f_locals}.items() if value is optimizer]
        names += ["self." + name for name, value in holder.items() if value is optimizer]
        indent = re.split(r"\S", linecache.getline(self._project.path_of(step["file"]), step["line"]))[0]
        return {**step, "text": f"{indent}{names[0]}.zero_grad()", "is_new": True} if names else None


def _violation(place: Message, message: str, repair: Optional[Message]) -> Message:
    return {**place, "check": "broken-step", "message": message, "subject": "", "repair": repair, "runs": []}


def _weights_of(optimizer: Any) -> List[Any]:
    return [weight for group in optimizer.param_groups for weight in group["params"]]


def _has_gradient(weight: Any) -> bool:
    """One that is sparse, or has no values, is not looked into."""
    gradient = weight.grad
    is_plain = type(gradient) is sys.modules["torch"].Tensor and "strided" in str(gradient.layout)
    return bool(gradient.any()) if is_plain and not gradient.is_meta else gradient is not None
