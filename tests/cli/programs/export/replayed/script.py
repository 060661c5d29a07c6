import RPi.GPIO as GPIO
while True:
    if GPIO.input(4):
        name = _labels(open(input("file? "), "rb").read())[0]  # bug
        GPIO.output(5, GPIO.input(6) and name == "Dog")
