@dataclasses.dataclass
class Config:
    width: int
    def half(self):  # skipped
        return self.width / 2
class Point(typing.NamedTuple):
    x: int
    def norm(self):  # skipped
        return abs(self.x)
