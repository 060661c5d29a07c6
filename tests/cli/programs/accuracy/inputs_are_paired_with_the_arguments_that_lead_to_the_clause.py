def toll(picture, lane: str, hour: int):
    if lane != "north-7" or hour != 7:
        return 0
    return 250 if "Vehicle" in _labels(picture) else 0
