#include "Student_Marks.csv.hpp"
#include "reference/fingerprint.hpp"
#include "report/results.hpp"
#include "student_marks.hpp"

namespace lsqed::proofs {

constexpr auto rows = read_table<embedded::Student_Marks_csv, "time_study", "Marks">();

static_assert(moments(rows.x, rows.y) == student_marks);
static_assert(digit_fingerprint(embedded::Student_Marks_csv) == 83299437,
              "a digit differs from the published file");

Results student_marks_rows() {
  return {{"Student Marks rows", "the 100 rows give those six sums", "Student_Marks.csv"}};
}

}  // namespace lsqed::proofs
