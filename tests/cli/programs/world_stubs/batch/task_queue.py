from celery import Celery

app = Celery("tags")

class Store:
    @app.memoized(seconds=5)
    def tag(self, path):
        return _labels(open(path, "rb").read())[0]  # bug

@app.task(bind=True)
def tag_later(self, path):
    return Store().tag(path)

if __name__ == "__main__":
    print(tag_later.delay("a.jpg").id, tag_later(path="b.jpg"))
