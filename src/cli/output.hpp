#pragma once

#include <string>
#include <string_view>

// Each of these throws with the reason when it cannot do its job.

namespace lsqed::cli {

/// Writes to standard output, unbuffered.
void print(std::string_view text);

/// Replaces a file all at once, so that a failure leaves the earlier one whole. A link is followed,
/// a device, a pipe or an open descriptor is appended to, and "-" is standard output.
void write_file(const std::string& path, std::string_view content);

/// Fails now where `write_file` would fail after long work, and changes nothing.
void check_writable(const std::string& path);

/// Refuses an output that is the input under any name, standard input's ("-") included.
void refuse_overwrite(const std::string& output, const std::string& input);

/// Whether writing to this path is writing to standard output.
bool is_standard_output(const std::string& path);

}  // namespace lsqed::cli
