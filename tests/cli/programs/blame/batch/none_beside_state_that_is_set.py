class Greeter:
    def __init__(self):
        self.is_formal = False
        self.name = None

    def be_formal(self):
        self.is_formal = True

    def meet(self, name):  # skipped
        self.name = name

    def greeting(self):
        return {True: "Good day"}.get(self.is_formal).upper()  # bug

    def address(self):  # blocked
        name = self.name
        return name.title()
