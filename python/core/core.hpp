#pragma once

#include <pybind11/pybind11.h>

#include <cstddef>
#include <string>

#include <lsqed/data/model.hpp>
#include <lsqed/runtime/view.hpp>

// The extension module. It converts values and decides nothing; _core.pyi gives its types.

namespace lsqed::python {

namespace py = pybind11;

py::dict run_fit(const py::buffer& x, const py::buffer& y, const py::object& weights, double ridge,
                 const py::object& intercept);

py::dict run_audit(const py::function& subject, const py::object& settings,
                   const std::string& replay);

template <runtime::Entry T>
bool holds(const py::buffer_info& array) {
  // NumPy calls an int64 a long, and pybind11 a long long.
  const std::string format = array.format == "l" ? "q" : array.format;
  return format == py::format_descriptor<T>::format() && array.itemsize == sizeof(T);
}

/// An aligned array of one or two dimensions, read in place.
template <runtime::Entry T>
runtime::MatrixView<T> view_of(const py::buffer_info& array) {
  if (!holds<T>(array) || array.ndim < 1 || array.ndim > 2)
    throw py::type_error("lsqed: an array has the wrong type, or over two dimensions");
  constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(T));
  const bool flat = array.ndim == 1;
  return {static_cast<const T*>(array.ptr), static_cast<std::size_t>(array.shape[0]),
          flat ? 1 : static_cast<std::size_t>(array.shape[1]), array.strides[0] / size,
          flat ? 0 : array.strides[1] / size};
}

/// True, False or "penalised".
inline Intercept intercept_of(const py::object& choice) {
  if (!py::isinstance<py::str>(choice))
    return choice.cast<bool>() ? Intercept::fitted : Intercept::none;
  if (choice.cast<std::string>() == "penalised") return Intercept::penalised;
  throw py::value_error("intercept must be True, False or 'penalised'");
}

}  // namespace lsqed::python
