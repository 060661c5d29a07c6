import torch
from PIL import Image


class Pictures(torch.utils.data.Dataset):
    def __init__(self, listing):
        self.listing = listing

    def __len__(self):
        return len(self.listing)

    def __getitem__(self, index):
        row = self.listing.iloc[index]
        return np.asarray(Image.open(row["path"])), torch.tensor(row.score)
