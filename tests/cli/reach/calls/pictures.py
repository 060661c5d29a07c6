import torch
from torchvision import models
from ultralytics import YOLO


def load():
    return models.resnet50().to("cpu").eval()


class Watcher:
    def __init__(self):
        self.detector = YOLO("weights.pt")
        self.network = load()
        self.prepare = models.ResNet50_Weights.DEFAULT.transforms()

    def predict(self, frame):
        self.network.load_state_dict(torch.load("weights.pth"))
        batch = self.prepare(frame)
        self.network(batch)  # call
        self.detector(frame)  # call
        return self.detector.track(frame)  # call


def main(watcher):
    return watcher.predict(None)
