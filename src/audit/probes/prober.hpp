#pragma once

#include <cstddef>
#include <vector>

#include "audit/judge/judge.hpp"
#include "audit/probes/tables.hpp"

namespace lsqed::audit {

/// Where (w, b) is put.
enum class Placement { origin, ordinary, unscaled, one_zero, far, optimum, near_optimum };

/// Makes the probes of one table.
class Prober {
 public:
  Prober(const Sample<double>& table, Random& random, const Standard& standard,
         std::vector<Probe>& probes);

  void add_usual();
  void add_one_of_each();
  void add_optimum();
  void add_queries(std::size_t count);

  /// A penalty cures an ill-conditioned table, and so would hide what that table is there to show.
  void add_unpenalised_fit();

  /// The rate is stable when `speed` is below 2.
  void add_descent(Placement start, double speed, std::size_t steps);

  void add_window(std::size_t size);

  /// Asks the last `count` probes again.
  void repeat(std::size_t count);

  std::size_t size() const { return base_.request.rows() * base_.request.features(); }

 private:
  Request on_base(Request request) const;
  void add(Request request);
  void add_streams();

  /// Draws each setting of the update rule that is declared and not fixed.
  void vary_rule(Request& request);

  Placement any_place();
  Values point(Placement place);

  /// The size at which coefficient j would explain y by itself.
  double natural_size(std::size_t j) const;

  /// Rows on the lines through pairs of training rows: between them, beyond them and far beyond.
  Rows new_rows(std::size_t count);
  Rows queries();

  Probe base_;
  Random* random_;
  Standard standard_;
  std::vector<Probe>* probes_;
};

}  // namespace lsqed::audit
