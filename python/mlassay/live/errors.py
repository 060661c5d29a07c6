"""Sorts what went wrong into answers, setbacks, and reasons to stop."""

from typing import Any, Dict, Tuple

Json = Dict[str, Any]

INVALID_ARGUMENT = 3

_CODES = {"INVALID_ARGUMENT": 3, "PERMISSION_DENIED": 7, "RESOURCE_EXHAUSTED": 8, "FAILED_PRECONDITION": 9}
_HTTP_CODES = {401: 16, 403: 7, 404: 5, 429: 8, 501: 12, 503: 14, 504: 4}
# Google sends these as INVALID_ARGUMENT too, though no input would do better.
_NOT_THE_INPUT = ("api key", "api_key", "billing", "user_project", "consumer_invalid", "quota project")

_LOG_IN = "Set GOOGLE_APPLICATION_CREDENTIALS to a valid key file, or run `gcloud auth application-default login`."
_FATAL = {
    3: "Check the project and its credentials.",
    5: "Check MLASSAY_LIVE_ENDPOINT.",
    7: "Enable the API and billing for the project, and give the account the right to use them.",
    8: "Raise the quota, or run again later.",
    9: "Check the project's billing and settings.",
    12: "Check MLASSAY_LIVE_ENDPOINT.",
    16: _LOG_IN,
}


class Refused(Exception):
    """Raised before anything is sent."""

    def __init__(self, message: str, fatal: bool) -> None:
        super().__init__(message)
        self.fatal = fatal


def reply_to_status(code: int, message: str, details: str = "") -> Json:
    if code == INVALID_ARGUMENT and not any(word in (message + details).lower() for word in _NOT_THE_INPUT):
        return {"answer": {"error": {"code": code, "message": message}}}
    remedy = _FATAL.get(code, "Run again later.")
    return {"error": f"the service failed (code {code}): {message.rstrip('.')}. {remedy}", "fatal": code in _FATAL}


def reply_to_exception(error: BaseException) -> Json:
    """Goes by the names of classes, since the packages that define them may be missing."""
    if isinstance(error, Refused):
        return {"error": str(error), "fatal": error.fatal}
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "RetryError" in kinds and getattr(error, "cause", None):
        return reply_to_exception(getattr(error, "cause"))
    # gRPC reports a refused token as UNAVAILABLE.
    if kinds & {"DefaultCredentialsError", "RefreshError"} or is_about_credentials(error):
        return {"error": f"there are no usable credentials: {str(error).rstrip('.')}. {_LOG_IN}", "fatal": True}
    if "GoogleAPICallError" in kinds:
        return reply_to_status(*_status(error))
    if kinds & {"Timeout", "TimeoutError"}:
        return {"error": "the service gave no answer in time: raise MLASSAY_LIVE_TIMEOUT", "fatal": False}
    if kinds & {"ConnectionError", "TransportError"}:
        return {"error": f"the service can't be reached: {error}. Check the network.", "fatal": False}
    return {"error": f"the call failed: {type(error).__name__}: {error}", "fatal": False}


def is_about_credentials(error: BaseException) -> bool:
    return "metadata from plugin failed" in str(error)


def _status(error: Any) -> Tuple[int, str, str]:
    """Over REST, several codes share one HTTP status, and only the body tells them apart."""
    code = error.grpc_status_code.value[0] if error.grpc_status_code else _HTTP_CODES.get(error.code, 2)
    try:
        body = error.response.json()["error"]
        return _CODES.get(body.get("status"), code), str(body["message"]), str(body.get("details", ""))
    except (AttributeError, KeyError, TypeError, ValueError):
        return code, str(error.message), str(getattr(error, "details", ""))
