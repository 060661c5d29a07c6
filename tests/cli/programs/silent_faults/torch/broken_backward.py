class Gate(nn.Module):
    @an.args(x=an.tensors("batch 4"))
    def forward(self, x):
        gate = x.sigmoid()  # bug
        gate *= 2
        return gate
