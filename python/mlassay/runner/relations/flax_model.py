"""A Flax module with its weights. It is imported only once the program has imported Flax."""

from typing import Any, Dict, List, Set

import jax

from ..networks.layers import Arguments
from ..targets.callees import Callee


class FlaxModel:
    def __init__(self, module: Any, callee: Callee, arguments: Arguments) -> None:
        self._module = module
        self._callee = callee
        values, keywords = callee.spread(arguments)
        self._variables: Dict[str, Any] = dict(
            module.init(jax.random.PRNGKey(0), *values, method=callee.name, **keywords)
        )

    def apply(self, arguments: Arguments, seed: int) -> Any:
        return self._apply(self._variables, arguments, seed)[0]

    def _apply(self, variables: Dict[str, Any], arguments: Arguments, seed: int) -> Any:
        """A stream of randomness that it is not given falls back to that of the weights."""
        values, keywords = self._callee.spread(arguments)
        streams = {"params": jax.random.PRNGKey(seed)}
        return self._module.apply(variables, *values, method=self._callee.name, rngs=streams, mutable=True, **keywords)

    def unused_weights(self, arguments: Arguments) -> List[str]:
        """The paths of those from which no operation leads to the result, or to state that it keeps."""

        def run(weights: Any) -> Any:
            result, kept = self._apply({**self._variables, "params": weights}, arguments, 0)
            parts = jax.tree_util.tree_leaves((result, {name: kept[name] for name in kept if name != "params"}))
            return [part for part in parts if isinstance(part, jax.Array)]

        weights = self._variables.get("params", {})
        graph = jax.make_jaxpr(run)(weights).jaxpr
        live: Set[int] = set(map(id, graph.outvars))
        for step in reversed(graph.eqns):
            if any(id(made) in live for made in step.outvars):
                live.update(map(id, step.invars))
        paths = [path for path, _ in jax.tree_util.tree_flatten_with_path(weights)[0]]
        unused = [path for path, variable in zip(paths, graph.invars) if id(variable) not in live]
        return ["/".join(str(getattr(step, "key", "")) for step in path) for path in unused]
