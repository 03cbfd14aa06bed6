#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "audit/causes/cause.hpp"
#include "audit/judge/descent.hpp"

// Right code with one part replaced: what the models of faults are made from. Each returns nothing
// for an operation that lacks that part. The parts use the half-mean convention.

namespace lsqed::audit {

using GradientPart = std::function<Values(const Values& theta)>;
using StepPart = std::function<void(Values& theta, double rate)>;
using UpdatePart = std::function<State(const ReferenceDescent& right, const State&, const Batch&)>;
using RowTerm = std::function<double(std::size_t row)>;
using MeanPart = std::function<double(const RowTerm& term, double divisor)>;
using FitPart = std::function<Values()>;

/// The right answer to an edited request, with its cost or gradient multiplied by `factor`.
Values with_request(const Trial& trial, const std::function<void(Request&)>& edit,
                    double factor = 1);

/// The right answer, with its cost or gradient multiplied by `factor`.
Values with_factor(const Trial& trial, double factor);

/// What a sum over some of the rows is divided by.
enum class Divisor { all_rows, rows_kept };

/// The right answer on rows [first, last).
Values with_rows(const Trial& trial, std::size_t first, std::size_t last, Divisor divisor);

/// For cost: 1/m Σ term(residual).
Values with_loss(const Trial& trial, const std::function<double(double)>& term);

/// For gradient and descend.
Values with_gradient(const Trial& trial, const GradientPart& gradient);

/// For cost, gradient and descend: `mean` stands for Σ term(row) / divisor.
Values with_mean(const Trial& trial, const MeanPart& mean);

/// For descend, under any update rule.
Values with_update(const Trial& trial, const UpdatePart& update);

/// For plain descent. The rate includes the convention's scale.
Values with_step(const Trial& trial, const StepPart& step);

/// For the operations that find the minimum, where the fit is unique.
Values with_fit(const Trial& trial, const FitPart& fit);

Values true_gradient(const Trial& trial, const Values& theta);
double residual_at(const Request& request, const Values& theta, std::size_t row);
void move_against(Values& theta, const Values& gradient, double rate);

/// "this follows mean, and the audit half-mean".
std::string naming_both(const Trial& trial, Convention used);

/// The weights with the b that puts the plane through the means.
Values through_means(const ExactReference& reference, Values w);

/// Applies `change` to every x and y, those of a query included.
void change_data(Request& request, const std::function<double(double)>& change);

}  // namespace lsqed::audit
