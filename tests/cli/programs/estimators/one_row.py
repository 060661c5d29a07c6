class Nearest(BaseEstimator):
    def fit(self, X, y):
        self.centres_ = np.stack([X[y == label].mean(axis=0) for label in np.unique(y)])
        return self

    def predict(self, X: np.ndarray):
        distances = ((X[:, None] - self.centres_) ** 2).sum(axis=2).squeeze()
        return distances.argmin(axis=1)  # suspect
