@an.args(row=an.ints(0, 6))
def look_up(row):
    table = nn.Embedding(5, 2).cuda()
    return table(torch.tensor([row], device="cuda")).sum().item()  # bug


@an.args(size=an.ints(1, 3))
def is_on_a_gpu(size):
    assert torch.ones(size, device="cuda").is_cuda
