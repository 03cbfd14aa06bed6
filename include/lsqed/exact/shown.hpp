#pragma once

// A failed static_assert cannot print values, but compilers do print the template arguments of
// whatever holds it. These types are named to read well there.

// NOLINTBEGIN(readability-identifier-naming): they are labels in a diagnostic.
namespace lsqed::shown {

struct got {
  double value;
};
struct want {
  double value;
};
/// Clang prints only seven digits of got and want.
struct difference {
  double value;
};

struct residual {
  double value;
};
struct bound {
  double value;
};
struct limit {
  double value;
};

/// The arguments of a call. Those of x are row after row.
template <class... Arguments>
struct input {
  template <class... More>
  constexpr input<Arguments..., More...> operator+(input<More...> /*more*/) const {
    return {};
  }
};

template <auto...>
struct x;
template <auto...>
struct y;
template <auto...>
struct u;
template <auto...>
struct w;
template <auto...>
struct b;
template <auto...>
struct vw;
template <auto...>
struct vb;
template <auto...>
struct alpha;
template <auto...>
struct lambda;
template <auto...>
struct decay;
template <auto...>
struct beta;
template <auto...>
struct update;

template <auto>
struct line;
template <auto>
struct column;
template <auto>
struct text;
template <auto>
struct header;
template <auto>
struct row;  ///< From 0.
template <auto>
struct point;
struct ordinary_data;
template <auto>
struct rows;
template <auto>
struct correct_digits;
template <auto>
struct row_budget;
template <auto Low, auto High>
struct range {};
template <auto>
struct output;

/// What is wrong: the cost, a weight or its derivative (by index), or the bias or its derivative.
struct cost;
template <int>
struct weight;
struct bias;
template <class Coefficient>
struct velocity;

/// What was done to a running fit, beside adding rows.
template <class Coefficient>
struct after_removing_first_row;
template <class Coefficient>
struct after_merging;

}  // namespace lsqed::shown
// NOLINTEND(readability-identifier-naming)
