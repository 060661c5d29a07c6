"""`google.api_core.exceptions`."""

from typing import Any, Dict, Optional


class GoogleAPIError(Exception):
    pass


class RetryError(GoogleAPIError):
    pass


class GoogleAPICallError(GoogleAPIError):
    code: Optional[int] = None

    def __init__(self, message: str, errors: Any = (), details: Any = (), response: Any = None) -> None:
        super().__init__(message)
        self.message, self.errors, self.details, self.response = message, list(errors), list(details), response

    def __str__(self) -> str:
        return f"{self.code} {self.message}"


# Each class with its base and its HTTP status.
_TREE = """
    Redirection GoogleAPICallError -, NotModified Redirection 304, ClientError GoogleAPICallError -,
    BadRequest ClientError 400, InvalidArgument BadRequest 400, FailedPrecondition BadRequest 400,
    OutOfRange BadRequest 400, Unauthorized ClientError 401, Unauthenticated Unauthorized 401,
    Forbidden ClientError 403, PermissionDenied Forbidden 403, NotFound ClientError 404,
    MethodNotAllowed ClientError 405, Conflict ClientError 409, AlreadyExists Conflict 409, Aborted Conflict 409,
    PreconditionFailed ClientError 412, TooManyRequests ClientError 429, ResourceExhausted TooManyRequests 429,
    Cancelled ClientError 499, ServerError GoogleAPICallError -, InternalServerError ServerError 500,
    Unknown ServerError -, DataLoss ServerError -, MethodNotImplemented ServerError 501, BadGateway ServerError 502,
    ServiceUnavailable ServerError 503, GatewayTimeout ServerError 504, DeadlineExceeded GatewayTimeout 504
"""
CLASSES: Dict[str, type] = {kind.__name__: kind for kind in (GoogleAPIError, RetryError, GoogleAPICallError)}
for _name, _base, _code in map(str.split, _TREE.split(",")):
    CLASSES[_name] = type(_name, (CLASSES[_base],), {"code": None if _code == "-" else int(_code)})
for _kind in CLASSES.values():
    _kind.__module__ = "google.api_core.exceptions"
