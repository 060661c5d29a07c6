class Graph(nn.Module):
    def forward(self, x):  # skipped
        return x.to_dense_graph().edges()
