"""Pictures are scored by a small network, and a language model judges their captions."""

import torch
from mlassay import an
from openai import OpenAI
from torch import nn

client = OpenAI()


def _ask(prompt):
    reply = client.chat.completions.create(model="small", messages=[{"role": "user", "content": prompt}])
    return reply.choices[0].message.content


class Pooled(nn.Module):
    """It calls no service, but its file can't be imported without a key."""

    def __init__(self, dim):  # skipped
        super().__init__()
        self.project = nn.Linear(dim, dim)

    def forward(self, x):
        return torch.log(torch.relu(self.project(x)))  # unstable


class Judged(nn.Module):
    def __init__(self, dim):  # skipped
        super().__init__()
        self.head = nn.Linear(dim, 3)

    def forward(self, x, caption: str):
        logits = self.head(x)
        verdict = _ask(f"Does this caption suit class {int(logits.argmax())}? Answer yes or no. {caption}")
        weight = {"yes": 1.0, "no": 0.5}[(verdict or "no").lower()]  # bug
        return weight * logits


class Judge:
    def rate(self, prompt):
        return len(_ask(prompt) or "") % 3


class Weighted(nn.Module):
    """Some answers give a weight of 0."""

    def __init__(self, dim, judge):  # skipped
        super().__init__()
        self.head = nn.Linear(dim, 1)
        self.judge = judge

    def forward(self, x):
        return self.head(x) / self.judge.rate("Describe the batch.")  # nonfinite


@an.args(prediction=an.tensors("4 1", min=0, max=1), target=an.tensors("4", min=0, max=1))
def reviewed_loss(prediction, target):
    loss = ((prediction - target) ** 2).mean()  # broadcast
    _ask(f"Is a loss of {loss.item():.2f} good?")
    return loss


@an.args(x=an.tensors("2 3", min=0, max=1))
def reviewed_norm(x):
    _ask("Is this norm good?")
    return (x - x.detach()).pow(2).sum().sqrt()  # nonfinite
