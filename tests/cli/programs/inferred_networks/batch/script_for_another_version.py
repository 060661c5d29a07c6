from torch.utils.data import LoaderOfAnotherVersion

for batch in LoaderOfAnotherVersion():
    nn.Linear(2, 2)(batch).sum().backward()
