"""Sets Django up without its database, and builds the request that a view takes."""

import glob
import importlib
import importlib.util
import io
import os
import re
import sys
from typing import Any, List, Optional

from ..base.introspection import caller
from ..source.project import Project
from . import media, stub
from .oracle import Oracle
from .uploads import Uploads

_NAMES_SETTINGS = re.compile(r"""DJANGO_SETTINGS_MODULE["'\]]+\s*[,=]\s*["']([\w.]+)""")
_FIELDS = ("GET", "POST", "COOKIES", "_body", "user", "session", "headers", "query_params", "_messages")
_ENVIRONMENT = {"SERVER_NAME": "localhost", "SERVER_PORT": "80", "REMOTE_ADDR": "127.0.0.1", "wsgi.url_scheme": "http"}


def _is_used_by(source: str) -> bool:
    return bool(re.search(r"^\s*(from|import) (django|rest_framework)\b", source, re.MULTILINE))


class DjangoRequests:
    def __init__(self, oracle: Oracle, project: Project) -> None:
        self._oracle = oracle
        self._project = project
        self._is_set_up = False

    def set_up(self, file: str) -> None:
        """Call it before the target's file is imported, as `manage.py` would."""
        with open(file, encoding="utf-8", errors="replace") as source:
            text = source.read()
        name = self._settings_name(file)
        if not (name or _is_used_by(text)) or not importlib.util.find_spec("django"):
            return
        import django
        from django.conf import settings

        self._is_set_up = True
        self._stub_database()
        if settings.configured or "settings.configure(" in text:
            return
        values = vars(importlib.import_module(name)) if name else {}
        known = {key: value for key, value in values.items() if key.isupper() and not stub.is_stub(value)}
        apps: List[str] = [app for app in known.get("INSTALLED_APPS", []) if _is_installed(app)]
        known.update(INSTALLED_APPS=apps, DATABASES={}, ALLOWED_HOSTS=["*"], SECRET_KEY="made up", LOGGING_CONFIG=None)
        settings.configure(**known)
        django.setup()

    def _settings_name(self, file: str) -> Optional[str]:
        folder = os.path.dirname(file)
        while folder.startswith(self._project.mirror):
            for script in glob.glob(os.path.join(glob.escape(folder), "manage.py")):
                with open(script, encoding="utf-8", errors="replace") as source:
                    found = _NAMES_SETTINGS.search(source.read())
                if found:
                    sys.path.insert(0, folder)
                    return found.group(1)
            folder = os.path.dirname(folder)
        return None

    def _stub_database(self) -> None:
        from django.db import models

        oracle, descriptor = self._oracle, models.manager.ManagerDescriptor
        manager_of = descriptor.__get__

        def manager_or_stub(manager: Any, instance: Any, model: Any = None) -> Any:
            if not self._project.name_of(caller().f_code.co_filename):
                return manager_of(manager, instance, model)
            oracle.substitute("Django's database", "it needs a server, a database or a browser")
            return stub.make(oracle, f"{model.__name__}.objects")

        descriptor.__get__ = manager_or_stub
        models.Model.save = models.Model.delete = lambda *_, **__: None

    def request(self, made_up: Any) -> Any:
        """`made_up` is the stub that was made for a parameter called `request`."""
        if not self._is_set_up:
            return made_up
        from django.core.files.uploadedfile import SimpleUploadedFile
        from django.core.handlers.wsgi import WSGIRequest

        def upload(_: str) -> Any:
            content = media.content(media.extension(), self._oracle.serial())
            return SimpleUploadedFile("upload" + media.extension(), content, media.content_type())

        method = "POST" if self._oracle.flag("request.method is POST") else "GET"
        request = WSGIRequest({**_ENVIRONMENT, "REQUEST_METHOD": method, "wsgi.input": io.BytesIO()})
        for name in (*_FIELDS, "data"):
            setattr(request, name, getattr(made_up, name.lstrip("_")))
        request._files = Uploads(made_up.FILES, upload)
        return request

    def fill(self, receiver: Any) -> None:
        """Gives a blank row, or a view, what it would have had."""
        if not self._is_set_up:
            return
        for field in getattr(getattr(type(receiver), "_meta", None), "concrete_fields", ()):
            label = f"{type(receiver).__name__}.{field.name}"
            if vars(receiver).get(field.attname) in (None, "") and not field.is_relation:
                vars(receiver)[field.attname] = stub.make(self._oracle, label)
        if hasattr(type(receiver), "as_view"):
            receiver.request = self.request(stub.make(self._oracle, "request"))
            receiver.args, receiver.kwargs = (), stub.make(self._oracle, "kwargs")


def _is_installed(app: Any) -> bool:
    return isinstance(app, str) and importlib.util.find_spec(app.partition(".")[0]) is not None
