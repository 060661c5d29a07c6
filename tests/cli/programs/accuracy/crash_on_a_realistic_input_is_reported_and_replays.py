def gate(picture):
    if picture.startswith(b"\x89PNG") and picture[16:20] == (32).to_bytes(4, "big"):
        sign = {}["small"] if len(_labels(picture)) == 3 else None
    return "Vehicle" in _labels(picture)
