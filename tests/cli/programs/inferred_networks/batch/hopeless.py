class Graph(nn.Module):
    def forward(self, x):  # skipped
        return x.edge_index[0]
