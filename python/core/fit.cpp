#include <pybind11/stl.h>

#include <optional>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "core.hpp"

namespace lsqed::python {
namespace {

using namespace py::literals;

template <Binary T>
runtime::Fit fit_in_place(const py::buffer_info& x, const py::buffer_info& y,
                          const std::optional<py::buffer_info>& weights, const Model& model) {
  const auto features = view_of<T>(x);
  const auto target = view_of<T>(y);
  const auto weight = weights ? view_of<T>(*weights) : runtime::MatrixView<T>{};
  const py::gil_scoped_release unlocked;
  return runtime::fit(weights ? runtime::moments(features, runtime::weighted(target, weight))
                              : runtime::moments(features, target),
                      model);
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
  const py::buffer_info features = x.request();
  std::optional<py::buffer_info> weight;
  if (!weights.is_none()) weight = py::buffer(weights).request();
  const bool single = features.format == py::format_descriptor<float>::format();
  const auto solve = single ? fit_in_place<float> : fit_in_place<double>;
  const runtime::Fit result = solve(features, y.request(), weight, model);
  return py::dict("w"_a = listed(result.w), "b"_a = result.b, "cost"_a = result.cost,
                  "rows"_a = result.rows, "rank"_a = result.rank, "unique"_a = result.unique,
                  "flat_direction"_a = pair_or_none(result.flat_direction),
                  "dependent"_a = listed(result.dependent), "r_squared"_a = result.r_squared,
                  "residual_sd"_a = result.residual_sd,
                  "standard_errors"_a = pair_or_none(result.standard_errors));
}

}  // namespace lsqed::python
