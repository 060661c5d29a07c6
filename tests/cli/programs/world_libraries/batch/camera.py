import cv2

camera = cv2.VideoCapture(0)
while True:
    ok, frame = camera.read()
    if not ok:
        break
    cv2.imwrite("frames/last.jpg", cv2.resize(frame, (320, 240)))
    name = _labels(open("frames/last.jpg", "rb").read())[0]  # bug
    cv2.putText(frame, name, (9, 9), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0))
    cv2.imshow("door", frame)
    if cv2.waitKey(1) & 0xFF == ord("q"):
        break
cv2.destroyAllWindows()
