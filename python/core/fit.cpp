#include <pybind11/stl.h>

#include <cstdint>
#include <optional>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "core.hpp"

namespace lsqed::python {
namespace {

using namespace py::literals;

runtime::Columns columns_of(const py::buffer_info& array) {
  if (holds<float>(array)) return view_of<float>(array);
  if (holds<std::int64_t>(array)) return view_of<std::int64_t>(array);
  return view_of<double>(array);
}

runtime::Fit fit_in_place(const py::buffer_info& x, const py::buffer_info& y,
                          const std::optional<py::buffer_info>& weights, const Model& model) {
  const runtime::Columns features = columns_of(x);
  runtime::Response target = columns_of(y);
  if (weights) target.weights = columns_of(*weights);
  const py::gil_scoped_release unlocked;
  return runtime::fit(features, target, model);
}

template <class T>
std::vector<T> listed(const Vector<T>& values) {
  return {values.begin(), values.end()};
}

py::object pair_or_none(const std::optional<Parameters<double, dynamic>>& parameters) {
  if (!parameters) return py::none();
  return py::make_tuple(listed(parameters->w), parameters->b);
}

}  // namespace

py::dict run_fit(const py::buffer& x, const py::buffer& y, const py::object& weights, double ridge,
                 const py::object& intercept) {
  const Model model(intercept_of(intercept), ridge);
  std::optional<py::buffer_info> weight;
  if (!weights.is_none()) weight = py::buffer(weights).request();
  const runtime::Fit result = fit_in_place(x.request(), y.request(), weight, model);
  return py::dict("w"_a = listed(result.w), "b"_a = result.b, "cost"_a = result.cost,
                  "rows"_a = result.rows, "rank"_a = result.rank, "unique"_a = result.unique,
                  "flat_direction"_a = pair_or_none(result.flat_direction),
                  "dependent"_a = listed(result.dependent), "r_squared"_a = result.r_squared,
                  "residual_sd"_a = result.residual_sd,
                  "standard_errors"_a = pair_or_none(result.standard_errors));
}

}  // namespace lsqed::python
