open('ran', 'w').close()
class Job:
    def run(self):
        return 1
