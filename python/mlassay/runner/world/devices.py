"""Cameras and screens for OpenCV and Pillow. The packages of other devices are stubs."""

import io
import os
from typing import Any, Optional

from ..base.import_hooks import after_import
from . import media, stub
from .files import Files
from .oracle import Oracle

_FRAMES_OF_FILM = 3
_WINDOW_FUNCTIONS = (
    *("imshow", "waitKey", "waitKeyEx", "namedWindow", "resizeWindow", "moveWindow", "setWindowProperty"),
    *("getWindowProperty", "setMouseCallback", "createTrackbar", "destroyWindow", "destroyAllWindows", "selectROI"),
)


def install(oracle: Oracle, files: Files) -> None:
    def adapt_opencv(cv2: Any) -> None:
        if not hasattr(cv2, "imread") or hasattr(cv2.imread, "is_adapted"):
            return  # the package imports its native half under its own name
        read, write, capture = cv2.imread, cv2.imwrite, cv2.VideoCapture

        def imread(filename: Any, *values: Any, **keywords: Any) -> Any:
            return read(files.to_read(filename, is_binary=True), *values, **keywords)

        def video_capture(source: Any = 0, *values: Any, **keywords: Any) -> Any:
            if isinstance(source, str) and os.path.isfile(source):
                return capture(source, *values, **keywords)
            is_film = isinstance(source, str) and "://" not in source and bool(os.path.splitext(source)[1])
            oracle.substitute("cv2.VideoCapture", "its file is missing" if is_film else "it needs a screen or a device")
            return _Camera(oracle, cv2, _FRAMES_OF_FILM if is_film else None)

        setattr(imread, "is_adapted", True)
        cv2.imread, cv2.VideoCapture = imread, video_capture
        cv2.imwrite = lambda filename, *values, **keywords: write(files.to_write(filename), *values, **keywords)
        for name in _WINDOW_FUNCTIONS:
            setattr(cv2, name, stub.make(oracle, "cv2." + name))

    def adapt_screenshots(module: Any) -> None:
        def grab(*_: Any, **__: Any) -> Any:
            oracle.substitute("PIL.ImageGrab", "it needs a screen or a device")
            oracle.event()
            picture = module.Image.open(io.BytesIO(media.content(".jpg", 0))).convert("RGB")
            picture.paste((oracle.serial() * 37 % 256,) * 3, (0, 0, 32, 32))
            return picture

        module.grab = module.grabclipboard = grab

    after_import("cv2", adapt_opencv)
    after_import("PIL.ImageGrab", adapt_screenshots)
    after_import("PIL.Image", lambda module: setattr(module.Image, "show", lambda *_, **__: None))


class _Camera:
    def __init__(self, oracle: Oracle, cv2: Any, frames: Optional[int]) -> None:
        """A film has so many `frames`, and a camera has no end."""
        import numpy

        self._left = frames
        oracle.used_stub = True
        self._oracle = oracle
        self._frame = cv2.imdecode(numpy.frombuffer(media.content(".jpg", 0), "uint8"), cv2.IMREAD_COLOR)
        height, width = self._frame.shape[:2]
        self._properties = {cv2.CAP_PROP_FRAME_WIDTH: width, cv2.CAP_PROP_FRAME_HEIGHT: height}

    def read(self, *_: Any) -> Any:
        if self._left == 0 or (self._left is None and self._oracle.has_mishap("the camera's read()")):
            return False, None
        self._left = self._left and self._left - 1
        frame = self._frame.copy()
        frame[:32, :32] = self._oracle.serial() * 37 % 256
        return True, frame

    retrieve = read

    def isOpened(self) -> bool:  # noqa: N802
        return not self._oracle.has_mishap("the camera's isOpened()")

    def get(self, name: int) -> float:
        return float(self._properties.get(name, 30))

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: True  # `set`, `grab`, `open` and `release`
