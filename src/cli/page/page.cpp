#include "cli/page/page.hpp"

#include <fmt/format.h>

#include <lsqed/model/objective.hpp>

#include "cli/page/cards.hpp"
#include "runtime/text/escape.hpp"

namespace lsqed::cli {
namespace {

constexpr std::size_t most_weights_drawn = 3;

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1c2430; --soft: #5b6675;
  --rule: #e3e7ec; --blue: #2563c9; --orange: #d9560b; --green: #0c8f5b }
@media (prefers-color-scheme: dark) { :root { --page: #12161c; --card: #1b212a; --ink: #e6eaf0;
  --soft: #9aa6b5; --rule: #2d3642; --blue: #6ea8ff; --orange: #ff9a57; --green: #3fd397 } }
body { margin: 0 auto; padding: 24px; max-width: 1480px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
header p { margin: 0; color: var(--soft) }
h1 { margin: 2px 0 0; font-size: 22px; font-weight: 600 }
h2 { margin: 22px 0 10px; font-size: 17px; font-weight: 600 }
h3 { margin: 0 0 6px; font-size: 15px; font-weight: 600 }
.plots { display: grid; gap: 14px; margin-top: 14px; grid-template-columns: repeat(4, 1fr) }
.words { columns: 620px; column-gap: 14px }
@media (max-width: 1200px) { .plots { grid-template-columns: repeat(2, 1fr) } }
@media (max-width: 620px) { .plots { grid-template-columns: 1fr } body { padding: 12px } }
.overview { grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)) }
figure, section { margin: 0; padding: 14px; background: var(--card); border-radius: 8px;
  border: 1px solid var(--rule); min-width: 0; break-inside: avoid }
section { margin-bottom: 14px; overflow-x: auto }
section:only-child { column-span: all }
section p { margin: 6px 0 }
figcaption { color: var(--soft); font-size: 13px }
table { border-collapse: collapse; margin: 8px 0; font-variant-numeric: tabular-nums; font-size: 14px }
th, td { padding: 3px 18px 3px 0; text-align: left; white-space: nowrap }
th { color: var(--soft); font-weight: 400 }
tr + tr { border-top: 1px solid var(--rule) }
.centred td + td { text-align: center; padding: 3px 5px }
polyline { fill: none; stroke-linejoin: round; stroke-linecap: round }
text { fill: var(--soft); font-size: 12px; text-anchor: middle }
.end { text-anchor: end }
.title, .note { fill: var(--ink); font-size: 13px }
.grid { stroke: var(--rule) }
.axis { stroke: var(--soft) }
.curve, .zero { stroke: var(--blue); stroke-width: 2.2 }
.path, .rest { stroke: var(--orange); stroke-width: 1.2 }
.rest { stroke-dasharray: 4 5; stroke-width: 1.6 }
.bold { stroke-width: 2.2 }
.row, .miss { fill: var(--soft); fill-opacity: .5 }
.best { fill: var(--green); stroke: var(--card); stroke-width: 1.2 }
.start { fill: var(--card); stroke: var(--orange); stroke-width: 2 }
.stop { fill: var(--orange) }
.falling { fill: var(--orange); fill-opacity: .13 }
.rising { fill: var(--green); fill-opacity: .13 }
.ring, .tile { fill: var(--blue); stroke: var(--blue); stroke-opacity: .4; stroke-width: .6 }
.ring { fill-opacity: .045 }
.ground { fill: var(--page); stroke: var(--rule) }
</style>
)";

std::string element(std::string_view tag, std::string_view words) {
  return fmt::format("<{0}>{1}</{0}>", tag, text::html_text(words));
}

std::string table(const Grid& grid) {
  std::string html = grid.centred ? "<table class='centred'>" : "<table>";
  const auto add = [&](const Grid::Row& row, std::string_view tag) {
    html += "<tr>";
    for (const std::string& cell : row) html += element(tag, cell);
    html += "</tr>\n";
  };
  if (!grid.header.empty()) add(grid.header, "th");
  for (const Grid::Row& row : grid.rows) add(row, "td");
  return html + "</table>\n";
}

/// Each heading begins a section.
std::string sections(const CommandReport& report) {
  std::string html;
  for (const auto& part : report) {
    if (const auto* const heading = std::get_if<Heading>(&part))
      html += (html.empty() ? "" : "</section>\n<section>") + element("h3", heading->text);
    else if (const auto* const grid = std::get_if<Grid>(&part))
      html += table(*grid);
    else
      html += element("p", get<std::string>(part));
  }
  return fmt::format("<div class='words'><section>{}</section></div>\n", html);
}

}  // namespace

std::string page(std::string_view command, const Problem& problem, const DrawnRun& run,
                 const BigRational& span, const CommandReport& report) {
  const auto j = objective(problem.quadratic());
  std::string slices;
  for (std::size_t k = 0; k < problem.size(); ++k)
    if (k < most_weights_drawn || k == problem.features())
      slices += slice_cards(problem, k, j.slice(k), span);
  std::string slices_title = "One parameter at a time, the others at 0";
  if (problem.features() > most_weights_drawn)
    slices_title += fmt::format(" ({} of the {} weights)", most_weights_drawn, problem.features());

  const std::string name = fmt::format("lsqed {}", command);
  const std::string subject = problem.description();
  const auto* const verdict = std::get_if<std::string>(&report.front());
  return fmt::format(
      "{}{}\n<header>{}{}{}</header>\n<div class='plots overview'>{}{}</div>\n{}\n"
      "<div class='plots'>{}</div>\n<h2>The figures</h2>\n{}</html>\n",
      head, element("title", fmt::format("{}: {}", name, text::abridged(subject, 80))),
      element("p", name), element(subject.size() > 150 ? "h3" : "h1", subject),
      verdict != nullptr ? element("p", *verdict) : "", data_cards(problem, run),
      descent_cards(problem, j.hessian, run), element("h2", slices_title), slices,
      sections({report.begin() + (verdict != nullptr ? 1 : 0), report.end()}));
}

}  // namespace lsqed::cli
