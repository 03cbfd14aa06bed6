#include "audit/recovery.hpp"

#include <algorithm>
#include <string_view>

#include "audit/judge/judge.hpp"

namespace lsqed::audit {
namespace {

std::string_view first_line(std::string_view message) {
  return message.substr(0, message.find('\n'));
}

}  // namespace

Reply Recovery::ask(const Request& request) {
  const Operation op = request.op;
  if (unusable_ && standard_.asks(op)) note(request, *unusable_);
  try {
    if (standard_.asks(op) && !is_down(op)) {
      Reply reply = in_right_shape((*subject_)(request), request);
      answered_.insert(op);
      return reply;
    }
  } catch (const UnusableSubject& unusable) {
    unusable_ = unusable.what();
    note(request, *unusable_);
  } catch (const BrokenSubject& broken) {
    note(request, broken.what());
  }
  return {.kind = Reply::Kind::unsupported};
}

void Recovery::resume() {
  std::erase_if(down_, [&](Operation op) { return answered_.contains(op); });
}

void Recovery::note(const Request& request, const std::string& message) {
  down_.insert(request.op);
  const bool first_of_operation = broken_.try_emplace(request.op, request).second;
  if (first_of_operation && !std::ranges::contains(messages_, first_line(message), first_line))
    messages_.push_back(message);
}

void Recovery::sum_up(Report& report) const {
  for (const auto& [op, request] : broken_) {
    report.broken.push_back(op);
    report.broke_on.push_back(request);
  }
  for (const std::string& message : messages_)
    report.error += report.error.empty() ? message : "\n\n" + message;
}

}  // namespace lsqed::audit
