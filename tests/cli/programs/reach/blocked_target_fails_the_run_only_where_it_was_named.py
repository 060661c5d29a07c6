import absent_package
class Job:
    def run(self):
        return 1
