@an.args(x=an.tensors("batch 4"))
def on_gpu(x):
    layer = nn.Linear(4, 2).to("cuda")
    y = layer(x.cuda()) + torch.zeros(2, device=torch.device("cuda:0"))
    return y[1]  # bug
