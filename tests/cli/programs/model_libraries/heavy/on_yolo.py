from ultralytics import YOLO

model = YOLO("yolov8n.pt")


def best_name(photo):
    result = model(photo)[0]
    return result.names[int(result.boxes[0].cls)]  # bug


def people(photo):
    (result,) = model.predict(photo, classes=[0], conf=0.6)[:1]
    return 1 / all(result.names[int(box.cls)] == "person" and box.conf >= 0.6 for box in result.boxes)


def outlines(photo):
    return YOLO("yolov8n-seg.pt")(photo)[0].masks.xy  # bug


def players(photo):
    result = YOLO("runs/best.pt")(photo)[0]
    player = {name: number for number, name in result.names.items()}.get("player")
    return [box.xyxy for box in result.boxes if box.cls == player]
