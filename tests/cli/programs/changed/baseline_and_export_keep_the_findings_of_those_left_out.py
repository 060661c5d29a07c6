from dataclasses import dataclass

from mlassay import an


@an.args(n=an.ints(0, 1))
@dataclass
class Record:
    n: int

    def __post_init__(self):
        self.share = 1 / self.n
