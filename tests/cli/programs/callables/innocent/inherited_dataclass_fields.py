@dataclasses.dataclass
class Base:
    width: int
@dataclasses.dataclass
class Child(Base):
    depth: int = 1
    def volume(self):
        return self.width * self.depth
