import io
from signal import pause

from gpiozero import Button
from picamera import PiCamera

def _snap():
    stream = io.BytesIO()
    PiCamera().capture(stream, format="jpeg")
    print(_labels(stream.getvalue())[0])  # bug

button = Button(2)
button.when_pressed = _snap
pause()
