// Any line that a subject prints is a reply, is ignored, or is reported as misshapen. A reply can
// then be judged and shown, whatever numbers it holds.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include <lsqed/audit/protocol.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lsqed::audit;
  const std::string_view line(reinterpret_cast<const char*>(data), size);
  for (const Operation op : operations) {
    const Request request{op, {{1}, {2}}, {3, 5}, {0, 0}, 0.125, 2, {{10}}};
    std::optional<Reply> reply;
    try {
      reply = parse_reply(line, request, 1);
    } catch (const BrokenSubject&) {
      continue;
    }
    if (!reply) continue;
    if (reply->kind == Reply::Kind::answer && reply->values.size() != request.answer_size())
      std::abort();
    const Report report =
        run([&](const Request&) { return *reply; }, {.convention = Convention::half_mean,
                                                     .precision = Precision::binary64,
                                                     .replay = {request}});
    if (to_text(report).contains('\x1b')) std::abort();
    if (to_json(report).empty() || to_junit(report).empty()) std::abort();
  }
  try {
    parse_replay(line);
  } catch (const std::invalid_argument&) {
    return 0;
  }
  return 0;
}
