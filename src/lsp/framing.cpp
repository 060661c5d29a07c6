#include "lsp/framing.h"

#include <charconv>
#include <utility>

#include "base/text.h"

namespace mlassay::lsp {
namespace {

// Anything further before a header's end is the rest of a damaged message.
constexpr std::size_t kLongestHeader = 4096;

/// Just after the first empty line. A bare line feed counts as a line's end too.
std::optional<std::size_t> end_of_header(std::string_view bytes) {
    for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
        if (bytes.substr(at).starts_with("\n\r\n")) return at + 3;
        if (bytes.substr(at).starts_with("\n\n")) return at + 2;
    }
    return std::nullopt;
}

/// What follows the last `name`, which need not start a line: a body that was longer than declared runs into it.
std::optional<std::string_view> field(std::string_view header, std::string_view name) {
    const std::size_t at = header.rfind(name);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = header.substr(at + name.size());
    return trim(rest.substr(0, rest.find_first_of(";\n")));
}

std::optional<std::size_t> as_length(std::string_view digits) {
    std::size_t length = 0;
    const char* first = std::to_address(digits.begin());
    const char* last = first + digits.size();
    const auto [end, error] = std::from_chars(first, last, length);
    if (error != std::errc() || end != last || length > FrameReader::kLongestBody) return std::nullopt;
    return length;
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
    pending_.erase(0, std::exchange(start_, 0));
    pending_ += bytes;
}

std::optional<Framed> FrameReader::next() {
    while (!length_) {
        const std::string_view unread = std::string_view(pending_).substr(start_);
        const std::optional<std::size_t> end = end_of_header(unread);
        const std::size_t size = end.value_or(unread.size());
        const std::size_t debris = size - std::min(size, kLongestHeader);
        start_ += end.value_or(debris);
        if (!end) return std::nullopt;

        const std::string header = ascii_lower(std::string(unread.substr(debris, size - debris)));
        if (trim(header).empty()) continue;
        const std::optional<std::string_view> digits = field(header, "content-length:");
        if (!digits) return Framed{"", "the header has no Content-Length"};
        length_ = as_length(*digits);
        if (!length_) return Framed{"", "Content-Length must be a number of bytes, up to 64 MB"};
        const std::string_view charset = field(header, "charset=").value_or("utf-8");
        fault_ = is_one_of(charset, {"utf-8", "utf8", "\"utf-8\""}) ? "" : "the charset must be utf-8";
    }
    if (pending_.size() - start_ < *length_) return std::nullopt;
    Framed framed{fault_.empty() ? pending_.substr(start_, *length_) : "", fault_};
    start_ += *std::exchange(length_, std::nullopt);
    return framed;
}

std::string with_header(std::string_view body) {
    return ("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n").append(body);
}

}  // namespace mlassay::lsp
