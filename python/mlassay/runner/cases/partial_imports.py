"""The rewrites that load a target without running the whole of its file."""

import ast
from typing import Callable, Set

from ..base.channel import Message
from ..source import definitions, notebooks
from ..source.absent import Cells
from ..source.code_cache import Notes
from ..source.coverage import Rewrite
from ..source.project import Project
from ..watch.obstacles import Obstacles


def of_script(project: Project, request: Message, obstacles: Obstacles) -> Rewrite:
    file, target = request["module"]["file"], request["name"].partition(".")[0]

    def plan(tree: ast.Module, path: str, _: Notes) -> Callable[[], None]:
        return definitions.plan(tree, target) if path == project.path_of(file) else lambda: None

    def adopt(path: str, _: Notes) -> None:
        if path == project.path_of(file):
            obstacles.substitute(file, "it can't be imported whole, so only its definitions ran")

    return Rewrite(f"the definitions of {file} for {target}", plan, adopt)


def of_notebook(project: Project, request: Message, obstacles: Obstacles) -> Rewrite:
    file, target = request["module"]["file"], request["name"].partition(".")[0]

    def note_size(name: str) -> None:
        obstacles.substitute(f"`{name}` in {file}", "it is a size of data that is not here, so it was made up")

    # Only a network's test can tell an input that doesn't fit from a bug.
    cells = Cells(target, note_size if request["is_network"] else None)

    def guard(statement: ast.stmt, changed: Set[str]) -> ast.stmt:
        if request["world"] and not isinstance(statement, definitions.DEFINITIONS):
            # A world has its own stubs for all but what a statement that was left out would have set.
            return definitions.around(statement, "try: pass\nexcept NameError: pass")
        return cells.guard(statement, changed)

    def plan(tree: ast.Module, path: str, _: Notes) -> Callable[[], None]:
        if path != project.path_of(file):
            return lambda: None
        keep_what_is_needed = notebooks.plan_for(tree, target, guard)

        def apply() -> None:
            keep_what_is_needed()
            tree.body.append(cells.last_statement())

        return apply

    return Rewrite(f"the cells of {file} for {target}", plan)
