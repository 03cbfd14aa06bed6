// Faults in sliding windows and in merges. The models are of one feature, without weights.

#include <algorithm>
#include <array>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

bool is_plain(const Trial& t, Operation op) {
  const Request& r = t.request();
  return r.op == op && r.features() == 1 && r.weights.empty() && !t.seen->undetermined();
}

/// A run of rows, as running code keeps it: the count, the means and the centred sums.
struct Part {
  Wide n = 0, x = 0, y = 0, xx = 0, xy = 0;

  Values fit() const { return narrowed({xy / xx, y - xy / xx * x}); }
};

Part part_of(const Request& request, std::size_t first, std::size_t count) {
  Part part{.n = static_cast<Wide>(count)};
  for (std::size_t i = first; i < first + count; ++i) {
    part.x += request.x[i][0] / part.n;
    part.y += request.y[i] / part.n;
  }
  for (std::size_t i = first; i < first + count; ++i) {
    part.xx += square(request.x[i][0] - part.x);
    part.xy += (request.x[i][0] - part.x) * (request.y[i] - part.y);
  }
  return part;
}

std::vector<Part> filled_parts(const Request& request) {
  std::vector<Part> parts;
  std::size_t first = 0;
  for (const std::size_t count : request.parts) {
    if (count > 0) parts.push_back(part_of(request, first, count));
    first += count;
  }
  return parts;
}

/// What a merge multiplies the gaps between two parts' means by.
struct MergeFactors {
  Wide for_means, for_xx, for_xy;
};

/// `change` has its way with the right factors, given the counts of the two parts.
Values with_merge(const Trial& t, const std::function<void(MergeFactors&, Wide, Wide)>& change) {
  if (!is_plain(t, Operation::merge)) return {};
  const std::vector<Part> parts = filled_parts(t.request());
  Part all = parts.front();
  for (const Part& next : std::span(parts).subspan(1)) {
    const Wide share = next.n / (all.n + next.n);
    MergeFactors factors{share, all.n * share, all.n * share};
    change(factors, all.n, next.n);
    const Wide gap_x = next.x - all.x;
    const Wide gap_y = next.y - all.y;
    all = {.n = all.n + next.n,
           .x = all.x + factors.for_means * gap_x,
           .y = all.y + factors.for_means * gap_y,
           .xx = all.xx + next.xx + factors.for_xx * gap_x * gap_x,
           .xy = all.xy + next.xy + factors.for_xy * gap_x * gap_y};
  }
  return all.fit();
}

enum class Lacking { both_sums, xx, xy };

Values without_between_term(const Trial& t) {
  return with_merge(t, [&](MergeFactors& factors, Wide, Wide) {
    if (t.form<Lacking>() != Lacking::xy) factors.for_xx = 0;
    if (t.form<Lacking>() != Lacking::xx) factors.for_xy = 0;
  });
}

Values with_other_between_term(const Trial& t) {
  return with_merge(t, [&](MergeFactors& factors, Wide a, Wide b) {
    factors.for_xx = t.one_of<Wide>({1, a, b, a * b, a * b / square(a + b)});
    factors.for_xy = factors.for_xx;
  });
}

/// The mean of the parts' own fits: plain, or weighted by their rows.
Values average_of_fits(const Trial& t) {
  if (!is_plain(t, Operation::merge)) return {};
  const std::vector<Part> parts = filled_parts(t.request());
  Vector<Wide> sum(2);
  for (const Part& part : parts) {
    const Wide share = t.one_of({1 / static_cast<Wide>(parts.size()), part.n / t.m()});
    sum = sum + share * widened(part.fit());
  }
  return narrowed(sum);
}

/// The fit from the raw sums n, Σx, Σy, Σx² and Σxy, of which one still holds every row.
Values with_one_sum_kept(const Trial& t) {
  if (!is_plain(t, Operation::window)) return {};
  const Request& r = t.request();
  std::array<Wide, 5> sums{};
  for (std::size_t i = 0; i < r.rows(); ++i) {
    const Wide x = r.x[i][0];
    const std::array<Wide, 5> terms{1, x, r.y[i], x * x, x * r.y[i]};
    for (std::size_t k = 0; k < sums.size(); ++k)
      if (i >= r.expired() || k == t.variant) sums[k] += terms[k];
  }
  const auto [n, x, y, xx, xy] = sums;
  return Part{n, x / n, y / n, xx - x * x / n, xy - x * y / n}.fit();
}

Values with_size(const Trial& t, std::size_t size) {
  if (t.op() != Operation::window || size == 0) return {};
  return with_request(t, [&](Request& r) { r.size = size; });
}

Match fails_on_empty_part(const Trial& t) {
  if (t.seen->verdict == Verdict::pass) return Match::silent;
  return match_if(std::ranges::contains(t.request().parts, 0U));
}

constexpr Cause stream_faults[] = {
    {.id = "merge-lacks-between",
     .advice = "the merge leaves out the term between the parts; add n1 * n2 / (n1 + n2) times the "
               "product of the gaps between their means to each centred sum",
     .variants = 3,
     .model = without_between_term},
    {.id = "merge-between-factor",
     .advice = "the term between the parts has the wrong factor; it is n1 * n2 / (n1 + n2)",
     .variants = 5,
     .model = with_other_between_term},
    {.id = "merge-unweighted-means",
     .advice = "the merged mean lies halfway between the parts' means; weight each by its rows",
     .model =
         [](const Trial& t) {
           return with_merge(t,
                             [](MergeFactors& factors, Wide, Wide) { factors.for_means = 0.5L; });
         }},
    {.id = "merge-averages-fits",
     .advice = "the parts are fitted apart and their fits averaged; merge their sums, and fit once",
     .variants = 2,
     .model = average_of_fits},
    {.id = "merge-empty-part",
     .advice = "a part with no rows spoils the merge, as by 0/0; skip it",
     .symptom = Symptom::no_number,
     .least_tables = 5,
     .test = fails_on_empty_part},
    {.id = "removal-forgets-sum",
     .advice = "a row that leaves the window is not taken out of every sum; undo all that adding "
               "it did",
     .variants = 5,
     .model = with_one_sum_kept,
     .detail =
         [](const Trial& t) {
           constexpr std::array names{"the count", "the sum of x", "the sum of y", "the sum of x*x",
                                      "the sum of x*y"};
           return std::string("it stays in ") + names[t.variant];
         }},
    {.id = "window-size",
     .advice = "the window holds one row too many or too few; check when a row is removed",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_size(t, t.one_of({t.request().size + 1, t.request().size - 1}));
         }},
    {.id = "window-never-removes",
     .advice = "no row ever leaves the window; remove each when it is as old as the window is long",
     .model = [](const Trial& t) { return with_size(t, t.request().rows()); }},
    {.id = "window-drift",
     .advice = "the running sums keep the rounding error of a large value after it has left the "
               "window; work them out afresh from the window's rows now and then, or keep them "
               "in integers",
     .verdict = Verdict::fragile,
     .special_case = true,
     .test =
         [](const Trial& t) {
           if (t.seen->verdict == Verdict::pass) return Match::silent;
           return match_if(t.seen->is_after_large_value());
         }},
};

}  // namespace

std::span<const Cause> stream_causes() { return stream_faults; }

}  // namespace lsqed::audit
