#include <exception>

#include <lsqed/exact/error.hpp>

#include "core.hpp"

PYBIND11_MODULE(_core, core) {
  core.attr("version") = LSQED_VERSION;
  core.def("fit", lsqed::python::run_fit);
  core.def("audit", lsqed::python::run_audit);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 sets the signature.
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const lsqed::Error& error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    }
  });
}
