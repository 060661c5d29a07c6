"""The packages that can't work in the sandbox, each with the reason."""

# In a world, the project gets a stub for these even if they are installed, or a library has imported them.
NEVER_REAL = {
    **dict.fromkeys(
        (
            *("tkinter", "PyQt5", "PyQt6", "PySide2", "PySide6", "wx", "kivy", "pygame", "streamlit", "gradio"),
            *("pyautogui", "pyscreenshot", "mss", "pynput", "keyboard", "pyperclip", "selenium", "webbrowser"),
            *("pyaudio", "sounddevice", "playsound", "simpleaudio", "pyttsx3"),
            *("RPi", "gpiozero", "picamera", "picamera2", "serial"),
        ),
        "it needs a screen or a device",
    ),
    **dict.fromkeys(
        (
            *("smtplib", "ftplib", "websockets", "uvicorn", "celery"),
            *("pymongo", "psycopg2", "psycopg", "pymysql", "MySQLdb", "mysql", "redis"),
            *("flask_sqlalchemy", "flask_login", "flask_wtf", "flask_restful"),
        ),
        "it needs a server, a database or a browser",
    ),
}
