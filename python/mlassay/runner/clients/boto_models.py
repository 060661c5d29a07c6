"""The zygote imports this after boto3. It reads AWS's descriptions of its services once, for every session."""

from typing import Any, Dict

import boto3
from botocore.loaders import Loader

_read: Dict[Any, Any] = {}
_create = Loader.__init__


def _create_with_shared_cache(loader: Any, *values: Any, **keywords: Any) -> None:
    _create(loader, *values, **keywords)
    loader._cache = _read


Loader.__init__ = _create_with_shared_cache
for _service in ("rekognition", "comprehend"):
    boto3.Session("key", "key", region_name="us-east-1").client(_service)
