class Stream(nn.Module):
    def forward(self, x):
        return x

    def steps(self, x):
        yield self(x) * gain  # bug
