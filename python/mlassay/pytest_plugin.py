"""`pytest --mlassay` makes a test item of each target. pytest imports this in every run, so it only adds options."""

from typing import Any


def pytest_addoption(parser: Any) -> None:
    group = parser.getgroup("mlassay")
    group.addoption("--mlassay", action="store_true", help="test each function that mlassay can, as an item of its own")
    group.addoption("--mlassay-args", default="", metavar="OPTIONS", help='for `mlassay test`, as in "--cases 500"')


def pytest_configure(config: Any) -> None:
    config.addinivalue_line("markers", "mlassay: a target that mlassay tests")
    if config.getoption("mlassay"):
        from .pytest_items import Targets

        config.pluginmanager.register(Targets(config), "mlassay-targets")
