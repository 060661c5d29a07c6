class Gaps(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        self.start_ = X["opened"].min()
        return self

    def transform(self, X):
        days = (X["opened"] - self.start_).dt.days
        return [[days[row]] for row in range(len(X))]  # suspect


if __name__ == "__main__":
    import pandas as pd

    visits = pd.DataFrame({"opened": [pd.Timestamp(2021, 1, 1)], "name": ["Private"]})
    Gaps().fit_transform(pd.get_dummies(visits))
