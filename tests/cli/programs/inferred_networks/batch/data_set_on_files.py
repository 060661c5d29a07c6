import os

from PIL import Image


class Pairs(torch.utils.data.Dataset):
    def __init__(self, folder):
        self.files = [os.path.join(folder, "frames", name) for name in sorted(os.listdir(os.path.join(folder, "frames")))]

    def __len__(self):
        return len(self.files)

    def __getitem__(self, index):
        return Image.open(self.files[index]).size, Image.open(self.files[index + 1]).size  # suspect
