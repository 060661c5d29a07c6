import sys
import types

def install():
    sys.modules["shop"] = types.SimpleNamespace(PRICES=[0, 5])
