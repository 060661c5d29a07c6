import smtplib
import sqlite3
from email.mime.text import MIMEText

def report():
    cursor = sqlite3.connect("photos.db").cursor()
    cursor.execute("SELECT path, owner FROM photos")
    path, owner = cursor.fetchone()
    message = MIMEText(_labels(open(path, "rb").read())[0])  # bug
    message["To"] = owner
    with smtplib.SMTP("mail.invalid", 587) as server:
        server.sendmail("me@mail.invalid", owner, message.as_string())
