import pandas as pd


class Doubler(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        return self

    def transform(self, X: pd.DataFrame):
        return X * 2

    def inverse_transform(self, X: pd.DataFrame):
        halves = pd.Series(np.zeros(len(X)))
        halves[X.iloc[:, 0] > 0] = 0.5  # suspect
        return X.mul(halves, axis=0)


class Nearest(BaseEstimator):
    def fit(self, X, y):
        self.centres_ = np.stack([np.asarray(X)[np.asarray(y) == label].mean(0) for label in (0, 1)])
        return self

    def predict_proba(self, X):
        closeness = np.exp(-np.square(np.asarray(X)[:, None] - self.centres_).mean(-1))
        return closeness / closeness.sum(1, keepdims=True)  # unstable
