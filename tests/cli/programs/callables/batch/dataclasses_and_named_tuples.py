@an.args(width=an.ints(1, 8), heads=an.ints(0, 4))
@dataclasses.dataclass(frozen=True)
class Config:
    width: int
    heads: int
    tags: list = dataclasses.field(default_factory=list)
    def per_head(self):
        assert self.tags == []
        return self.width // self.heads  # bug
@dataclasses.dataclass
@an.args(rate=an.ints(0, 2))
class Checked:
    rate: int
    def __post_init__(self):  # skipped
        self.period = 1 / self.rate  # bug
@an.args(x=an.ints(0, 2))
class Point(typing.NamedTuple):
    x: int
    def inverse(self):
        return 1 / self.x  # bug
