#pragma once

#include <lsqed/lsqed.hpp>

namespace lsqed::proofs {

using literals::operator""_q;

/// Marks (y) against hours of study (x) in M Yasser H's "Student Marks Dataset", on Kaggle.
inline constexpr Moments<> student_marks{Sums<>{.m = 100,
                                                .x = 407.714_q,
                                                .y = 2441.769_q,
                                                .xx = 2219.74849_q,
                                                .xy = 13126.579242_q,
                                                .yy = 79941.115077_q}};

}  // namespace lsqed::proofs
