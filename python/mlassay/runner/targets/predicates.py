"""The conditions of `require` and `ensure`, given as a lambda or as text."""

import ast
import builtins
import importlib
from typing import Any, Callable, Dict, List

from ..base.introspection import signature_of


class Predicate:
    """`names` are those that it mentions, and `needed` the ones among them that only a case can supply."""

    def __init__(
        self,
        condition: Any,
        module_names: List[Dict[str, Any]],
        sees_numpy: bool,
        rewrite: Callable[[ast.Expression], None],
    ) -> None:
        self._condition = condition
        self._module_names = module_names
        if isinstance(condition, str):
            tree = ast.parse(condition.strip(), "<condition>", "eval")
            self.names = _free_names(tree)
            rewrite(tree)
            self._code = compile(tree, "<condition>", "eval")
            if sees_numpy and "np" in self.names:
                module_names.insert(0, {"np": importlib.import_module("numpy")})
            known = [vars(builtins), *module_names]
            self.needed = [name for name in self.names if not any(name in names for names in known)]
        elif callable(condition):
            parameters = signature_of(condition).parameters.values()
            named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
            self.names = [parameter.name for parameter in named]
            self.needed = [parameter.name for parameter in named if parameter.default is parameter.empty]
        else:
            raise TypeError(f"a condition is a lambda or a string, not {condition!r}")

    def holds(self, has: Callable[[str], bool], value_of: Callable[[str], Any]) -> bool:
        values = {name: value_of(name) for name in self.names if has(name)}
        if not isinstance(self._condition, str):
            return bool(self._condition(**values))
        scope = {name: names[name] for names in self._module_names for name in self.names if name in names}
        return bool(eval(self._code, {**scope, **values}))


def _free_names(tree: ast.AST) -> List[str]:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return sorted({node.id for node in names} - bound)
