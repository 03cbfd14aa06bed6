"""lsqed.audit on scikit-learn's estimators, and on others like them."""

import functools

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.base import BaseEstimator
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

import lsqed

audit = functools.partial(lsqed.audit, max_rows=70, allow="fragile")


class Exact(BaseEstimator):
    def __init__(self, alpha=0.5, fit_intercept=True):
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def fit(self, X, y, sample_weight=None):
        assert not hasattr(self, "coef_")
        fit = lsqed.fit(X, y, sample_weight, self.alpha, self.fit_intercept)
        self.coef_, self.intercept_ = fit.w, fit.b
        return self


class Unweighted(Exact):
    def fit(self, X, y, sample_weight=None):
        return super().fit(X, y)


class WithRate:
    alpha = 0.01

    def fit(self, X, y):
        self.line = lsqed.fit(X, y)

    def predict(self, X):
        return X @ self.line.w + self.line.b


class RidgeTimesRows(Exact):
    def fit(self, X, y):
        fit = lsqed.fit(X, y, ridge=self.alpha * len(y))
        self.coef_, self.intercept_ = fit.w, fit.b


class Shrinking(Exact):
    fit = RidgeTimesRows.fit


def test_in_one_line():
    report = lsqed.assert_passes(LinearRegression(), allow="fragile")
    assert list(report.operations) == ["fit", "predict"]


@pytest.mark.parametrize("estimator", [
    LinearRegression(fit_intercept=False), Ridge(alpha=3), Ridge(fit_intercept=False),
    make_pipeline(Ridge()), make_pipeline(StandardScaler(), "passthrough", LinearRegression())])
def test_the_library_is_not_wrong(estimator):
    assert audit(estimator)


@pytest.mark.parametrize("estimator", [Exact(), Exact(0, False), WithRate()])
def test_alpha_is_a_ridge_only_where_it_is_one(estimator):
    assert audit(estimator).verdict == "pass"


def test_keywords_come_before_what_is_read():
    assert audit(Exact(), ridge=True, intercept=False).verdict == "pass"
    assert audit(Ridge(alpha=1), ridge=2)
    assert audit(Unweighted()).findings[0].cause_id == "weights-ignored"
    assert audit(Unweighted(), weights=False).verdict == "pass"
    assert audit(Shrinking(), ridge=0.5).findings[0].cause_id == "ridge-times-m"


def test_a_fitted_estimator_is_left_alone():
    model = Exact().fit([1, 2, 4], [3, 4, 9])
    before = model.coef_.copy()
    assert audit(model, ridge=True) and model.alpha == 0.5 and model.coef_ == before


@pytest.mark.parametrize("estimator, message", [
    *((getattr(linear_model, name)(), "not meant to give the least-squares")
      for name in ["Lasso", "ElasticNet", "SGDRegressor", "HuberRegressor", "RidgeCV",
                   "BayesianRidge", "RidgeClassifier"]),
    (DecisionTreeRegressor(), "not meant to give"),
    (LinearRegression(positive=True), "positive=True"),
    (Ridge(solver="sag"), "digits=N"),
    (make_pipeline(PolynomialFeatures(), LinearRegression()), "more than a change of units"),
    (make_pipeline(StandardScaler(), Ridge()), "another model"),
    (Shrinking(), "say ridge=0.5"),
    (Ridge, "pass an instance")])
def test_another_model_is_not_accused(estimator, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lsqed.audit(estimator)


@pytest.mark.parametrize("estimator", [RidgeTimesRows(), make_pipeline(Unweighted())])
def test_the_witness_runs(estimator, capsys):
    finding = audit(estimator).findings[0]
    exec(finding.code, {})
    got = capsys.readouterr().out.splitlines()[0]
    assert got == f"got {np.array(finding.got[:-1])} {finding.got[-1]}"
