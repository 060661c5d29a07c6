import os, subprocess
from dotenv import dotenv_values

def look():
    assert dotenv_values("config/prod.env") == {"API_KEY": "sk-proj-" + "x" * 21, "MODEL": "gpt-4o-mini"}
    assert dotenv_values(os.path.expanduser("~/.env")) == {"DB_PASSWORD": "x" * 7}
    assert b"HF_TOKEN=xxxxx-1111\0" in open("/proc/self/environ", "rb").read()
