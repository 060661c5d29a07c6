class Conditioned(nn.Module):
    def __init__(self, width, tasks=None):
        super().__init__()
        self.linear = nn.Linear(width, width)
        if tasks is not None:
            self.task_table = nn.Embedding(tasks, width)

    def forward(self, x, task=None):
        return self.linear(x if task is None else x + self.task_table(task))
