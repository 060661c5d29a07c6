import torch
from openai import OpenAI
from torchvision import models


def caption():
    network = models.resnet18(weights="DEFAULT").eval()
    best = int(network(torch.zeros(1, 3, 32, 32)).argmax())
    messages = [{"role": "user", "content": f"Name class {best}"}]
    return OpenAI().chat.completions.create(model="gpt-4o", messages=messages).choices[0].message.content or ""
