#include <lsqed/runtime/forecast.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/model/objective.hpp>

#include "runtime/claim/nearest_minimiser.hpp"
#include "runtime/forecast/arrival.hpp"
#include "runtime/forecast/exact_steps.hpp"
#include "runtime/forecast/sketch.hpp"
#include "runtime/spectrum/modes.hpp"

namespace lsqed::runtime {
namespace {

/// Beyond those that the condition number and the way to go use up.
constexpr std::size_t guard_bits = 140;
/// From the largest double to the least, with some to spare.
constexpr std::size_t span_of_double = 2200;
/// From 1 to either end of the range of double, with some to spare.
constexpr std::size_t reach_of_double = 1200;
constexpr std::size_t bits_per_digit = 4;
constexpr int digits_of_double = 17;
constexpr int most_digits = 1000;

/// So few steps are cheaper to take exactly than sharper bounds are; so many, than a recurrence.
constexpr std::uint64_t few_steps = 100;
constexpr std::uint64_t moderate_steps = 10'000;

/// The search for the arrival wants bounds this many bits finer than the tolerance.
constexpr int sharpness = 80;

/// What is known of θ − θ* and of J(θ) − J(θ*) after some steps.
struct Bounds {
  std::vector<Interval> error;
  Interval excess_cost;
};

/// The double that all of base + range rounds to, if there is one. Zero has no sign here.
std::optional<double> rounded(const BigRational& base, const Interval& range) {
  const auto low = as<double>(base + range.low);
  if (low != as<double>(base + range.high)) return std::nullopt;
  return low == 0 ? 0 : low;
}

/// Sizes beyond 2^±reach, added to this value, all round alike and have the same digits right.
std::size_t reach(const BigRational& value, int digits) {
  return value.numerator().bit_length() + value.denominator().bit_length() +
         bits_per_digit * static_cast<std::size_t>(digits) + reach_of_double;
}

}  // namespace

class Forecast::Run {
 public:
  Run(const Quadratic& quadratic, const Vector<BigRational>& start, BigRational alpha, int digits)
      : minimum(runtime::minimum(quadratic)),
        accuracy(quadratic.sums(), nearest_minimiser(quadratic.sums(), minimum, start)),
        alpha_(std::move(alpha)),
        digits_(digits) {
    const Hessian hessian = objective(quadratic).hessian;
    spectrum = runtime::spectrum(hessian, hessian.size() - minimum.flat.size());
    stability = runtime::stability(hessian, spectrum, alpha_);
    const Vector<BigRational> error = start - accuracy.target();
    blocks_ = moving_blocks(hessian, minimum, error);
    if (blocks_.empty()) return;
    BigRational finest = accuracy.tolerance(0, digits);
    for (std::size_t k = 1; k < error.size(); ++k)
      finest = std::min(finest, accuracy.tolerance(k, digits));
    work_at(guard_bits + bits_in(spectrum->condition.high) +
            bits_in(largest_magnitude(error) / finest));
  }

  Position after(std::uint64_t steps) {
    if (steps == 0) return *settle(exactly(0));
    // By then the bounds have shrunk by the whole range of double, so even a zero has settled.
    const std::size_t enough = first_bits_ + span_of_double;
    for (Recurrences recurrences;; work_at(2 * bits_)) {
      const Bounds known = bounds(steps, recurrences);
      if (auto position = settle(known)) return *position;
      if (steps <= few_steps || (steps <= moderate_steps && bits_ > enough))
        return *settle(exactly(steps));
      if (bits_ > enough) add_recurrences(known, steps, recurrences);
    }
  }

  BigInteger steps_needed() {
    for (;; work_at(2 * bits_)) {
      // A step that the bounds cannot decide may sharpen trajectories_ during the search.
      const auto trajectories = trajectories_;
      std::vector<Approach> approaches;
      bool sharp = true;
      for (std::size_t i = 0; i < blocks_.size(); ++i) {
        approaches.push_back({trajectories[i].get(), {}});
        for (const std::size_t k : blocks_[i].parameters) {
          const Ball tolerance(accuracy.tolerance(k, digits_), bits_);
          sharp = sharp &&
                  trajectories[i]->stays_within(tolerance * Ball(1, -sharpness, Ball::least_bits));
          approaches.back().tolerances.push_back(tolerance);
        }
      }
      if (!sharp) continue;
      // A long row of steps in doubt means that the bounds are too wide after all.
      constexpr int patience = 16;
      int undecided = 0;
      BigInteger first = first_arrival(approaches, [&](const BigInteger& steps) {
        ++undecided;
        return undecided > patience ||
               (steps.bit_length() <= exact_step_bits && after(steps.low_bits()).converged);
      });
      if (undecided <= patience) return first;
    }
  }

  std::vector<PathPoint> path(const std::vector<BigInteger>& steps,
                              const std::vector<std::size_t>& coordinates) const {
    std::vector<PathPoint> result(steps.size(), {std::vector<BigRational>(coordinates.size()), 0});
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const Sketch sketch(blocks_[i], *trajectories_[i]);
      for (std::size_t n = 0; n < steps.size(); ++n)
        sketch.add_to(result[n], steps[n], coordinates);
    }
    return result;
  }

  Minimum minimum;
  Accuracy<BigInteger, dynamic> accuracy;
  std::optional<Spectrum> spectrum;
  Stability stability;

 private:
  using Recurrences = std::map<std::size_t, Recurrence>;

  void work_at(std::size_t bits) {
    bits_ = working_precision(bits);
    if (first_bits_ == 0) first_bits_ = bits_;
    trajectories_.clear();
    for (const ParameterBlock& block : blocks_)
      trajectories_.push_back(std::make_shared<const Trajectory>(block, alpha_, bits_));
  }

  Bounds bounds(std::uint64_t steps, const Recurrences& recurrences) const {
    Bounds result{std::vector<Interval>(accuracy.target().size()), {}};
    Ball excess;
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      const Vector<Ball> weights = trajectories_[i]->weights(steps);
      Vector<Ball> error;
      for (const std::size_t k : blocks_[i].parameters) {
        const std::size_t place = error.size();
        error.push_back(recurrences.contains(k) ? recurrences.at(k).term(steps / 2, bits_)
                                                : trajectories_[i]->error(place, weights, steps));
        result.error[k] = error[place].ends(reach(accuracy.tolerance(k, 0), digits_) +
                                            reach(accuracy.target()[k], 0));
      }
      excess += trajectories_[i]->excess_cost(error);
    }
    result.excess_cost = excess.ends(reach(minimum.cost, 0));
    return result;
  }

  Bounds exactly(std::uint64_t steps) const {
    Bounds result{std::vector<Interval>(accuracy.target().size()), {}};
    BigRational excess;
    for (const ParameterBlock& block : blocks_) {
      ExactSteps run(block, alpha_);
      run.advance(steps);
      for (std::size_t k = 0; k < block.parameters.size(); ++k) {
        const BigRational error = run.error(k);
        result.error[block.parameters[k]] = {error, error};
      }
      excess += run.excess_cost(block.hessian);
    }
    result.excess_cost = {excess, excess};
    return result;
  }

  /// For the coefficients that are still open, or for all if only the cost is.
  void add_recurrences(const Bounds& known, std::uint64_t steps, Recurrences& recurrences) const {
    std::vector<bool> open(known.error.size());
    for (std::size_t k = 0; k < known.error.size(); ++k) open[k] = !settle(k, known.error[k]);
    const bool all = !std::ranges::contains(open, true);
    for (const ParameterBlock& block : blocks_)
      for (std::size_t place = 0; const std::size_t k : block.parameters) {
        if ((all || open[k]) && !recurrences.contains(k))
          recurrences.emplace(k, recurrence_of_error(block, alpha_, place, steps));
        ++place;
      }
  }

  /// Coefficient k and its correct digits, if the whole range agrees on both.
  std::optional<std::pair<double, int>> settle(std::size_t k, const Interval& error) const {
    const BigRational& target = accuracy.target()[k];
    const int most = std::max(digits_, digits_of_double);
    const auto value = rounded(target, error);
    if (!value) return std::nullopt;
    const int digits = accuracy.correct_digits(k, target + error.low, most);
    if (digits != accuracy.correct_digits(k, target + error.high, most)) return std::nullopt;
    if (digits != most && error.low.sign() != error.high.sign()) return std::nullopt;
    return std::pair(*value, digits);
  }

  std::optional<Position> settle(const Bounds& known) const {
    const auto cost = rounded(minimum.cost, known.excess_cost);
    if (!cost) return std::nullopt;
    Position position{{}, *cost, {}, true};
    for (std::size_t k = 0; k < known.error.size(); ++k) {
      const auto coefficient = settle(k, known.error[k]);
      if (!coefficient) return std::nullopt;
      position.theta.push_back(coefficient->first);
      position.digits.push_back(coefficient->second);
      position.converged = position.converged && coefficient->second >= digits_;
    }
    return position;
  }

  BigRational alpha_;
  int digits_;
  std::vector<ParameterBlock> blocks_;
  std::vector<std::shared_ptr<const Trajectory>> trajectories_;
  std::size_t first_bits_ = 0;
  std::size_t bits_ = 0;
};

Forecast::Forecast(const Quadratic& quadratic, const Vector<BigRational>& start,
                   const BigRational& alpha, int digits) {
  if (digits < 1 || digits > most_digits) fail("lsqed: digits must be from 1 to 1000");
  run_ = std::make_unique<Run>(quadratic, start, alpha, digits);
}

Forecast::Forecast(Forecast&&) noexcept = default;
Forecast& Forecast::operator=(Forecast&&) noexcept = default;
Forecast::~Forecast() = default;

Stability Forecast::stability() const { return run_->stability; }
const std::optional<Spectrum>& Forecast::spectrum() const { return run_->spectrum; }
const Minimum& Forecast::minimum() const { return run_->minimum; }
const Vector<BigRational>& Forecast::destination() const { return run_->accuracy.target(); }
Position Forecast::after(std::uint64_t steps) { return run_->after(steps); }

std::optional<BigInteger> Forecast::steps_needed() {
  if (stability() != Stability::stable) return std::nullopt;
  return run_->steps_needed();
}

std::vector<PathPoint> Forecast::path(const std::vector<BigInteger>& steps,
                                      const std::vector<std::size_t>& coordinates) const {
  return run_->path(steps, coordinates);
}

}  // namespace lsqed::runtime
