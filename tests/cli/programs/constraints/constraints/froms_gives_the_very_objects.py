class Mode(enum.Enum):
    FAST = 1
TOKEN = object()
@an.args(x=an.froms([None, Mode.FAST, TOKEN, math.sqrt, 1, True, 1.0]))
def f(x):
    if x is None: raise Seen  # bug
    if x is Mode.FAST: raise Seen  # bug
    if x is TOKEN: raise Seen  # bug
    if x is math.sqrt: raise Seen  # bug
    if type(x) is int: raise Seen  # bug
    if type(x) is bool: raise Seen  # bug
    if type(x) is float: raise Seen  # bug
    raise AssertionError
