import os
import dotenv
from cryptography.fernet import Fernet

dotenv.load_dotenv()

def labels():
    return Fernet(os.environ["LABELS_KEY"]).decrypt(open("labels.bin", "rb").read())

def slip():
    return os.environ["LABELS_KEY"].decode()  # bug
