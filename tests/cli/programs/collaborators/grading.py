class Grader:
    def __init__(self, backend):
        self.backend = backend

    def grade(self, essay: str):
        return int(self.backend.complete("Grade this: " + essay) or 0)  # bug

    def remark(self, essay: str):
        return self.backend.complete("Remark on this: " + essay).strip()  # bug


def is_one_object(backend):
    first, second = backend.complete, backend.describe
    return 1 / (first.__self__ is second.__self__)
