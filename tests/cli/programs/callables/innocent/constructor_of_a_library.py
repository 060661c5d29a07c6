import string
class Greeting(string.Template):
    def shout(self):
        return self.template.upper()
