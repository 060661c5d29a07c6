@an.args(workers=an.ints(0, 1))
def train(workers):
    model = nn.Linear(64, 64)
    for batch in torch.utils.data.DataLoader(torch.ones(4, 64), batch_size=2, num_workers=workers):
        model(batch).sum().backward()
    torch.save(model.state_dict(), "model.pt")
    model.load_state_dict(torch.load("model.pt"))
