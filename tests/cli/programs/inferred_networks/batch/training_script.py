model = nn.Linear(4, 2)
for epoch in range(10**9):
    model(torch.rand(8, 4)).sum().backward()
print(model(torch.rand(8, 3)))  # suspect
