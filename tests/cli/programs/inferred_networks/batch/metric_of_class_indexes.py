class Accuracy(nn.Module):
    def forward(self, logits, labels):
        return (logits.argmax(1) == labels).float().mean()
