def train(model, loader, optimizer, criterion, epochs=100_000):
    model.train()
    for _ in range(epochs):
        for rows, wanted in loader:
            optimizer.zero_grad()
            loss = criterion(model(rows), wanted)
            loss.backward()
            optimizer.step()
    return losses  # suspect
