from urllib.parse import urlparse


def host():  # blocked
    address = urlparse(os.getenv("MLASSAY_TEST_URL"))
    return address.hostname.lower()


def rate():  # blocked
    stage = os.getenv("MLASSAY_TEST_STAGE")
    if stage == "dev":
        value = 1
    elif stage == "prod":
        value = 2
    return value
