import ipaddress
import os
import textwrap


def refused():
    address = ipaddress.ip_address(f"{os.environ['PRINTER']}")
    return address, _labels(b"")[0]  # bug


def wrong_with_any_text():
    return _labels(b""), textwrap.wrap(f"From {os.environ['SENDER']}", "40")  # bug
    # fixed: return _labels(b""), textwrap.wrap(f"From {os.environ['SENDER']}", 40)
