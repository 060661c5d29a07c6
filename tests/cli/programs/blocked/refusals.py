import abc, sys

def not_ready():
    raise NotImplementedError

_weights = None

def _setup():
    global _weights
    _weights = [1]

def needs_setup():
    if _weights is None:
        raise RuntimeError("call _setup() first")

def usage():
    sys.exit("usage: app FILE")

def pick(name=None):
    if name is None:
        raise ValueError("give a name")

class Base(abc.ABC):
    @abc.abstractmethod
    def run(self): ...

    def twice(self):
        return self.run() * 2

class Layer:
    def forward(self):
        raise NotImplementedError

    def describe(self):
        return str(self.forward())

class Model:
    def __init__(self):
        self.weights = None

    def fit(self, rows):
        self.weights = self.mean = rows

    def predict(self):
        if self.weights is None:
            raise RuntimeError("not fitted")

    def score(self):
        assert self.weights is not None, "not fitted"

    def centre(self):
        return self.mean

    def size(self):
        return len(self.weights)
