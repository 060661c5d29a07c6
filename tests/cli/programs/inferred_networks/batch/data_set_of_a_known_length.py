import numpy


class Digits(torch.utils.data.Dataset):
    def __init__(self, file):
        self.rows = numpy.load(file)

    def __len__(self):
        return 60_000

    def __getitem__(self, index):
        return self.rows[index]
