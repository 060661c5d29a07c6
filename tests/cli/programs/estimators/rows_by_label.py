class Gaps(BaseEstimator, TransformerMixin):
    def fit(self, X, y=None):
        self.start_ = X["opened"].min()
        return self

    def transform(self, X):
        days = (X["opened"] - self.start_).dt.days
        return [[days[row]] for row in range(len(X))]  # suspect
