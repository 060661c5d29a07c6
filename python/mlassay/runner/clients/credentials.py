"""Accepts any credentials, whether or not their file or variable is there."""

import functools
from typing import Any, Callable, Dict, Tuple

from ..base.import_hooks import after_import

_PROJECT = "mlassay"
_LOADERS = (
    *("from_service_account_file", "from_service_account_info", "from_authorized_user_file"),
    *("from_authorized_user_info", "get_application_default", "from_stream", "from_json_keyfile_name"),
    *("from_json_keyfile_dict", "from_p12_keyfile"),
)


class Credentials:
    """They have what the clients ask of those of `google.auth` and of `oauth2client`, and never expire."""

    token = access_token = "token"
    project_id = _PROJECT
    service_account_email = signer_email = "tests@mlassay.invalid"
    universe_domain = "googleapis.com"
    valid = True
    expired = invalid = access_token_expired = requires_scopes = False
    expiry = refresh_token = quota_project_id = scopes = None

    def __init__(self, *_: Any, **__: Any) -> None:
        """Nothing is read."""

    def refresh(self, *_: Any, **__: Any) -> None:
        """There is nothing to fetch."""

    before_request = refresh

    def apply(self, headers: Dict[str, str], *_: Any, **__: Any) -> None:
        headers["authorization"] = "Bearer " + self.token

    def with_scopes(self, *_: Any, **__: Any) -> "Credentials":
        return self

    with_subject = with_claims = with_quota_project = create_scoped = create_delegated = with_scopes

    def create_scoped_required(self) -> bool:
        return False

    def authorize(self, http: Any) -> Any:
        return http

    def get_access_token(self, *_: Any, **__: Any) -> Any:
        return self


def _loader(make: Callable[[], Any]) -> Any:
    return staticmethod(lambda *_, **__: make())


for _name in _LOADERS:
    setattr(Credentials, _name, _loader(Credentials))


def default(*_: Any, **__: Any) -> Tuple[Any, str]:
    return _google_auth_class()(), _PROJECT


@functools.lru_cache(maxsize=None)
def _google_auth_class() -> Any:
    """The installed clients check the class."""
    from google.auth import credentials

    real = credentials.Credentials
    if real is Credentials:
        return real

    def start(self: Any) -> None:
        real.__init__(self)
        self.token = Credentials.token

    return type(real)("Credentials", (Credentials, real), {"__init__": start})


def install() -> None:
    def replace_defaults(auth: Any) -> None:
        auth.default = auth.load_credentials_from_file = auth.load_credentials_from_dict = default

    def replace_loaders(class_name: str, make: Callable[[], Any]) -> Callable[[Any], None]:
        def replace(module: Any) -> None:
            kind = getattr(module, class_name)
            for name in _LOADERS if isinstance(kind, type) and kind is not Credentials else ():
                if hasattr(kind, name):
                    setattr(kind, name, _loader(make))

        return replace

    after_import("google.auth", replace_defaults)
    for module in ("google.oauth2.service_account", "google.oauth2.credentials"):
        after_import(module, replace_loaders("Credentials", lambda: default()[0]))
    after_import("oauth2client.client", replace_loaders("GoogleCredentials", Credentials))
    after_import("oauth2client.service_account", replace_loaders("ServiceAccountCredentials", Credentials))
