import contextlib

from torch.utils.data import DataLoader


class _Labels:
    def __len__(self):
        return 4

    def __getitem__(self, index):
        return {0: 1, 1: 0, 2: 1}[index]  # bug


def epoch():
    return list(DataLoader(_Labels(), batch_size=2, num_workers=1))


def skips_a_bad_epoch():
    with contextlib.suppress(KeyError):
        epoch()
