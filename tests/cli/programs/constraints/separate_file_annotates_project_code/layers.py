def pool(size):
    return 8 // size  # bug

def stride(size):
    return [1, 2][size]  # bug

def pad(size):
    return 8 % (size - 1)  # bug

class Net:
    def __init__(self, depth):
        self.depth = depth

    def forward(self, x):
        return x / (self.depth - 2)  # bug
