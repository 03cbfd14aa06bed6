"""Correctly rounded least squares, and audits of regression and gradient descent code."""

from ._audit import AuditFailure, assert_passes, audit
from ._core import version as __version__
from ._fit import Fit, Parameters, fit
from ._report import Finding, Report
from ._request import Request, Unsupported

__all__ = ["AuditFailure", "Finding", "Fit", "Parameters", "Report", "Request", "Unsupported",
           "__version__", "assert_passes", "audit", "fit"]
