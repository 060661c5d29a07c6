"""Gets a service's answer for a function that is handed one, and makes no call itself."""

from typing import Any

from ..base.channel import Message
from ..cases.asker import Asker
from ..clients import yolo_models
from . import given_clients


def answer(asker: Asker, wanted: Message) -> Any:
    """`wanted` is a `ParsedAnswer` of `model/target.h`."""
    if wanted["is_plain"]:
        return asker.service_json(wanted["rpc"], wanted["request"])
    if wanted["adapter"]:
        return yolo_models.one_result(asker, wanted["rpc"], wanted["request"]["task"])
    return given_clients.method_of(wanted["client"], wanted["method"])(**wanted["request"])
