import pandas as pd
from sklearn.cluster import DBSCAN
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


class Wrapped(BaseEstimator):
    def fit(self, X, y):
        self.model_ = SVC().fit(X, y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


class Windows(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        return self

    def transform(self, X: np.ndarray):
        return np.stack([X[start : start + 5] for start in range(len(X) - 4)])


class Odds(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.log(X["share"] / (1 - X["share"])).to_numpy()


groups = make_pipeline(DBSCAN())
topics = make_pipeline(TfidfVectorizer(), LogisticRegression())

if __name__ == "__main__":
    rows = np.random.rand(20, 3)
    Wrapped().fit(rows, np.arange(20) % 2).predict(rows)
    Odds().fit_transform(pd.DataFrame({"share": [0.5]}))
