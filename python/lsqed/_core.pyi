from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

from ._request import Reply
from ._settings import Intercept, Settings

version: str

def fit(x: NDArray[Any], y: NDArray[Any], weights: NDArray[Any] | None, ridge: float,
        intercept: Intercept, /) -> dict[str, Any]: ...
def audit(subject: Callable[[dict[str, Any]], Reply], settings: Settings, replay: str,
          /) -> dict[str, Any]: ...
