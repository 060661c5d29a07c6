import cv2
import numpy


def height():  # blocked
    return cv2.imread("photos/cat.jpg").shape[0]


def grey():  # blocked
    picture = cv2.imread("photos/cat.jpg")
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def grey_twice():
    return cv2.cvtColor(numpy.zeros((4, 4), "uint8"), cv2.COLOR_BGR2GRAY)  # bug
