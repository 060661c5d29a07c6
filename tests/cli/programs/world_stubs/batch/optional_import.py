try:
    import ujson as json
except ImportError:
    import json

def tag():
    names = json.loads(json.dumps(_labels(open("a.jpg", "rb").read())))
    return names[0]  # bug
    # fixed: return names[:1]
