#include "report/results.hpp"

// Takes the place of the proofs on published files when the build is not given them.

namespace lsqed::proofs {

Results student_marks_rows() { return {}; }
Results nist_problems() { return {}; }

}  // namespace lsqed::proofs
