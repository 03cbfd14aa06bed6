#pragma once

namespace lsqed {

namespace detail {

template <const auto& Value>
struct Kept {
  static constexpr const auto& value() { return Value; }
};

// Under this option g++ drops a variable that nothing uses.
#if __has_cpp_attribute(gnu::optimize)
#define LSQED_DROPS_UNUSED [[gnu::optimize("toplevel-reorder")]]
#else
#define LSQED_DROPS_UNUSED
#endif

template <class Make>
LSQED_DROPS_UNUSED inline auto keep() {
  static constexpr auto value = Make{}();
  return Kept<value>{};
}

#undef LSQED_DROPS_UNUSED

}  // namespace detail

/// What a lambda with no captures returns, worked out once and with a step budget of its own.
/// A variable template would do the same, but at -O0 g++ puts one in the program whenever an
/// argument is local to its file, as a user's `constexpr` data or lambda is. Use the result only
/// in constant expressions, as the program need not have it.
template <class Make>
constexpr const auto& kept(Make /*make*/) {
  return decltype(detail::keep<Make>())::value();
}

}  // namespace lsqed
