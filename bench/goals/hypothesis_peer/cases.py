"""Draws one case and runs it under every oracle: `ensure`, finite results and gradients, training and evaluation."""

import argparse
import inspect
import runpy
from collections.abc import Iterator
from typing import Any
from unittest import mock

import numpy as np
import torch
from hypothesis import assume
from hypothesis import strategies as st

from .strategies import Draw, draw_arguments
from .targets import Target


class Violation(Exception):
    def __init__(self, kind: str, target: Target) -> None:
        super().__init__(kind)
        self.kind = kind
        self.target = target


def run_script(draw: Draw, file: str) -> None:
    def parse_args(parser: argparse.ArgumentParser) -> argparse.Namespace:
        options = {one.dest: draw(st.sampled_from(one.choices)) for one in parser._actions if one.choices}
        for one in parser._actions:
            if isinstance(one, argparse._StoreTrueAction | argparse._StoreFalseAction):
                options[one.dest] = draw(st.booleans())
            elif type(one.default) is int and one.default > 0 and not one.choices:
                options[one.dest] = draw(st.integers(1, 2 * one.default))
        return parser.parse_known_args([], argparse.Namespace(**options))[0]

    with mock.patch.object(argparse.ArgumentParser, "parse_args", parse_args):
        runpy.run_path(file, run_name="__main__")


def run_target(draw: Draw, target: Target) -> None:
    known: dict[str, Any] = {}
    function, weights = target.function, []
    if target.constructor:
        instance = known["self"] = target.owner(**_valid_arguments(draw, target.constructor, known))
        function = getattr(instance, function.__name__)
        if isinstance(instance, torch.nn.Module):
            weights = list(instance.train(draw(st.booleans())).parameters())
    arguments = _valid_arguments(draw, target, known)
    leaves = [value.requires_grad_() for value in arguments.values() if _is_float_tensor(value)]
    try:
        result = function(**arguments)
        known["result"] = result = list(result) if inspect.isgenerator(result) else result
    except target.refusals:
        return
    if not all(_holds(predicate, target, known) for predicate in target.ensures):
        raise Violation("postcondition", target)
    outputs = list(_parts(result))
    if sums := [output.sum() for output in outputs if _is_float_tensor(output) and output.requires_grad]:
        torch.autograd.backward(sums)
    if not all(map(_is_finite, [*outputs, *(leaf.grad for leaf in leaves + weights)])):
        raise Violation("non-finite", target)


def _valid_arguments(draw: Draw, target: Target, known: dict[str, Any]) -> dict[str, Any]:
    arguments = draw_arguments(draw, target.constraints, target.dims, known)
    for predicate in target.requires:
        assume(_holds(predicate, target, known))
    return arguments


def _holds(predicate: Any, target: Target, known: dict[str, Any]) -> Any:
    if isinstance(predicate, str):
        return eval(predicate, target.function.__globals__, known)
    code = predicate.__code__
    return predicate(*(known[name] for name in code.co_varnames[: code.co_argcount]))


def _parts(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)
    else:
        yield value


def _is_float_tensor(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and value.is_floating_point()


def _is_finite(value: Any) -> bool:
    if isinstance(value, torch.Tensor):
        return bool(value.isfinite().all())
    if isinstance(value, np.ndarray):
        return bool(np.isfinite(value).all())
    return not isinstance(value, float) or float("-inf") < value < float("inf")
