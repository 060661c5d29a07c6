import pygame

def _clicked(x, y, button):
    return _labels(open("board.png", "rb").read())[0]  # bug

def play():
    for event in pygame.event.get():
        print(_clicked(*event.pos, **event.details), "{}, {}".format(*event.pos))
