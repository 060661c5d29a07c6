model, history = nn.Linear(4, 2), []
for epoch in range(50):
    loss = model(torch.rand(8, 4)).sum()
    loss.backward()
    history.append(loss.item())
print(history[49])
