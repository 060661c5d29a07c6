"""Runs a Flax module, which holds no weights itself. It is imported only once the program has imported Flax."""

import functools
from typing import Any, Callable, Dict, List

import jax


def call(layer: Any, method: str, values: List[Any], keywords: Dict[str, Any]) -> Any:
    """A stream of randomness that it is not given falls back to that of the weights."""
    return layer.init_with_output(jax.random.PRNGKey(0), *values, method=method, **keywords)[0]


def shapes_of(work: Callable[[], Any]) -> Any:
    """JAX compiles each operation for each new shape, so this is many times faster than running it."""
    kept: List[Any] = []

    def arrays() -> Any:
        kept.append(work())
        return [leaf for leaf in jax.tree_util.tree_leaves(kept[0]) if isinstance(leaf, jax.Array)]

    try:
        jax.eval_shape(arrays)
    except jax.errors.JAXTypeError:  # the code looks at a value
        return work()
    return None


def run_on_shapes(linen: Any) -> None:
    """From now on, for a root, whose results nobody needs."""
    for name in ("init", "init_with_output", "apply"):
        setattr(linen.Module, name, _on_shapes(getattr(linen.Module, name)))


def _on_shapes(method: Any) -> Any:
    @functools.wraps(method)
    def replacement(*values: Any, **keywords: Any) -> Any:
        return jax.eval_shape(lambda: method(*values, **keywords))

    return replacement
