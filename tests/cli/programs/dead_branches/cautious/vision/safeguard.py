def scores(content):
    for label in _labels(content):
        if label.score > 1 or label.score < 0:
            raise ValueError("no score")
        assert label.score < 100
