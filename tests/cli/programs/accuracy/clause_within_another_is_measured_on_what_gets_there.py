def toll(picture):
    labels = _labels(picture)
    if "Vehicle" in labels:
        if "Truck" in labels:
            return 900
        return 250
