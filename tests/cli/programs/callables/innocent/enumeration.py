class Mode(enum.Enum):
    FAST = 1
    def label(self):
        return self.name.lower()
