def forward(*args, **kwargs):
    return round(*args, **kwargs)
