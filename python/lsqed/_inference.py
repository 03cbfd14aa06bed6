"""Works out the layout that a function is written for, by trying each on easy requests.

Broadcasting lets code run on shapes that it was never meant for, so a wrong answer in one layout
proves nothing. Nor does a right answer in another excuse it, if the code meant the first.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from ._function import Function
from ._layout import Habits, Layout, for_flat_x, for_several_features
from ._request import AT_A_POINT, Reply
from ._settings import Features
from ._source import picks_one_feature, uses_package
from ._trial import conventions_followed, easy_request


class Outcome(IntEnum):
    """From worst to best."""

    RAISED = 0
    MALFORMED = 1
    WRONG = 2
    RIGHT = 3


@dataclass(frozen=True)
class Trial:
    layout: Layout
    reply: Reply
    conventions: list[str]
    """Under which the reply is right."""

    @property
    def outcome(self) -> Outcome:
        if self.reply.kind == "answer":
            return Outcome.RIGHT if self.conventions else Outcome.WRONG
        return Outcome.MALFORMED if self.reply.kind == "malformed" else Outcome.RAISED


class Survey:
    """How a function fares at best with one feature, and with several."""

    def __init__(self, function: Function, features: Features | None, habits: Habits = Habits()):
        self.function = function
        self._features = features
        self._habits = habits
        self._parts = [function.call, *filter(callable, function.helpers.values())]
        point = function.point
        only_one = features == "one" or function.settings.max_features == 1
        self._by_number = picks_one_feature(self._parts, 1 if point == "theta" else 0)
        tables = for_several_features(point, habits)
        narrow = for_flat_x(point)
        if only_one or self._by_number:
            narrow += [replace(layout, one_feature=True) for layout in tables]
        self.one = self._best(narrow, 1)
        self.several = None if only_one else self._best(tables, 2)

    def means_several(self) -> bool:
        """Whether it is right on several features, and not by accident."""
        if not self.several or self.several.outcome != Outcome.RIGHT:
            return False
        return self.one.outcome != Outcome.RIGHT or self._names_a_table()

    def chosen(self, company: Iterable["Survey"]) -> Trial:
        """A cost, its gradient and their descent are written for the same tables."""
        one, several = self.one, self.several
        if several is None:
            return one
        if self._features == "several" or several.outcome == Outcome.RIGHT:
            return several
        if one.outcome < Outcome.WRONG:
            # It answers nothing for one feature. The likelier layout gives the apter complaint.
            likely_one = self.function.point != "theta" and not self._names_a_table()
            if one.outcome == several.outcome:
                return one if likely_one and several.reply.kind != "unsupported" else several
            return max(one, several, key=lambda trial: trial.outcome)
        if self._by_number and self.function.point == "theta":
            return one  # Courses pair a cost for any theta with updates of theta[0] and theta[1].
        if self.function.op in AT_A_POINT and any(
                other.means_several() for other in company if other.function.op in AT_A_POINT):
            return several
        return several if not self._by_number and self._sums_over_features(several) else one

    def _names_a_table(self) -> bool:
        return self.function.name_of("x").startswith("X")

    def _try(self, layout: Layout, features: int) -> Trial:
        settings = self.function.settings
        request = easy_request(self.function.op, features, settings)
        reply = self.function.reply(request, layout)
        return Trial(layout, reply, conventions_followed(request, reply, settings))

    def _best(self, layouts: list[Layout], features: int) -> Trial:
        best = self._try(layouts[0], features)
        for layout in layouts[1:]:
            if best.outcome == Outcome.RIGHT:
                break
            if not self._would_hide_a_fault(layout, features, best):
                best = max(best, self._try(layout, features), key=lambda trial: trial.outcome)
        return best

    def _would_hide_a_fault(self, layout: Layout, features: int, best: Trial) -> bool:
        if layout.container == "list":
            # theta[:] copies a list, but not an array.
            return best.outcome == Outcome.WRONG and uses_package(self._parts, "numpy")
        if layout.container == "array" and layout.column_y and not self._habits.column_y:
            # Code that makes its own predictions a column has forgotten to make y one.
            return self._try(replace(layout, point="flat"), features).outcome == Outcome.RIGHT
        return False

    def _sums_over_features(self, several: Trial) -> bool:
        """Code that only broadcasts runs just as well with one w for all of the columns."""
        function = self.function
        if function.point != "w" or several.outcome == Outcome.RAISED:
            return several.outcome == Outcome.WRONG
        request = easy_request(function.op, 2, function.settings)
        kind = function.reply(request, Layout(point="number")).kind
        return kind != several.reply.kind if function.op == "cost" else kind == "refusal"
