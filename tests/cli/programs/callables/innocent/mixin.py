class SizeMixin:
    def double(self):
        return 2 * self.size
class Box(SizeMixin):
    size = 1
