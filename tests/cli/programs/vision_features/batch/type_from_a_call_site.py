def check(image, greeting):
    return greeting + str(len(client.logo_detection(image=image).logo_annotations))
def _main(image):
    check(image, "Logos: ")
