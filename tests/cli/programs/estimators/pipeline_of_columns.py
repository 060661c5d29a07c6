from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


class Grades(BaseEstimator, TransformerMixin):
    def __init__(self, columns, points):
        self.columns = columns
        self.points = points

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X.assign(**{name: X[name].map(self.points) for name in self.columns})


model = make_pipeline(
    Grades(["grade"], {"poor": 0, "good": 1}),
    ColumnTransformer([("sizes", StandardScaler(), ["area", "grade"]), ("words", CountVectorizer(), "remark")]),
    LogisticRegression(),
)
