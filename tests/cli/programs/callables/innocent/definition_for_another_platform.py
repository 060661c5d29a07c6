import sys
if sys.platform == "win32":
    def drive():
        return "C:"
