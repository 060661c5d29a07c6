"""boto3 where it is missing. Calls that the catalogue answers give their JSON, and all else is a stub."""

import base64
import functools
import json
import types
from typing import Any, Dict, List

from ...base.channel import Message
from ...cases.asker import Asker
from ...watch.substitutes import Cause
from .. import routes
from .finder import add_fallback, stub


class ClientError(Exception):
    def __init__(self, error_response: Message, operation_name: str) -> None:
        error = error_response.get("Error", {})
        what = f"An error occurred ({error.get('Code')}) when calling the {operation_name} operation"
        super().__init__(f"{what}: {error.get('Message')}")
        self.response, self.operation_name = error_response, operation_name


class _Errors:
    """Makes each class of exception when it is first named."""

    def __init__(self, base: type) -> None:
        self._base = base
        self.ClientError = ClientError

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, type(name, (self._base,), {}))


_SERVICE_ERRORS = _Errors(ClientError)


def fill(asker: Asker, module: types.ModuleType, own_routes: List[Message]) -> None:
    def client(service_name: str, *_: Any, **__: Any) -> Any:
        calls = {one["call"]: one for one in own_routes if one["method"].split(".")[1] == service_name}
        return _Client(asker, calls) if calls else unanswered(str(service_name))

    def unanswered(name: str, *_: Any, **__: Any) -> Any:
        asker.obstacles.substitute(f"boto3's {name}", "it needs the network")
        return stub(asker, f"boto3.{name}")

    def session(*_: Any, **__: Any) -> Any:
        return types.SimpleNamespace(client=client, resource=unanswered, region_name="us-east-1")

    if module.__name__ == "boto3":
        vars(module).update(client=client, resource=unanswered, Session=session, setup_default_session=session)
        vars(module)["session"] = types.SimpleNamespace(Session=session)
    elif module.__name__ == "botocore.exceptions":
        add_fallback(module, functools.partial(getattr, _Errors(Exception)))


class _Client:
    exceptions = _SERVICE_ERRORS

    def __init__(self, asker: Asker, calls: Dict[str, Message]) -> None:
        self._asker, self._calls = asker, calls

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda **request: self._call(name, request)

    def _call(self, name: str, request: Message) -> Any:
        if name not in self._calls:
            if name.startswith(("detect_", "batch_detect_", "classify_")):
                self._asker.service(f"AWS's {name}", {}, None)
            self._asker.obstacles.substitute(f"boto3's {name}", "it needs the network")
            return stub(self._asker, f"boto3.{name}()")
        self._asker.obstacles.substitute("boto3", "it is missing, so mlassay supplied its client", Cause.SUPPLIED)
        body = json.dumps(request, default=lambda content: base64.b64encode(content).decode("ascii"))
        response = routes.ask(self._asker, self._calls[name], "", {}, body.encode())
        answer = routes.parsed(response)
        metadata = {"ResponseMetadata": {"RequestId": "1", "HTTPStatusCode": response.status, "HTTPHeaders": {}}}
        if response.status == 200:
            return {**answer, **metadata}
        error = {"Code": answer.get("__type", "InvalidParameterException"), "Message": answer.get("Message", "")}
        raise getattr(self.exceptions, error["Code"])({"Error": error, **metadata}, name.title().replace("_", ""))
