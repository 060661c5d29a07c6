#include "report/line_hashes.h"

#include <fmt/format.h>

#include <cstdint>
#include <unordered_map>

#include "base/json.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kWindow = 100;
constexpr std::uint64_t kBase = 37;
constexpr char16_t kEndOfFile = 0xFFFF;

/// As JavaScript reads it: in UTF-16, with U+FFFD for what is no UTF-8. Without spaces and tabs, and with one kind of
/// line end.
std::u16string hashed_text(std::string_view bytes) {
    const std::string valid = Json::parse(to_text(Json(bytes)));
    std::u16string units;
    for (const char32_t point : decode_utf8(replace_all(replace_all(valid, "\r\n", "\n"), "\r", "\n"))) {
        if (point > 0xFFFF) {
            units += static_cast<char16_t>(0xD800 + ((point - 0x10000) >> 10U));
            units += static_cast<char16_t>(0xDC00 + (point & 0x3FFU));
        } else if (point != ' ' && point != '\t') {
            units += static_cast<char16_t>(point);
        }
    }
    return units + kEndOfFile;
}

}  // namespace

std::vector<std::string> github_line_hashes(std::string_view bytes) {
    const std::u16string text = hashed_text(bytes);
    std::vector<std::string> hashes;
    std::unordered_map<std::uint64_t, int> occurrences;
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (start > 0 && text[start - 1] != '\n') continue;
        std::uint64_t hash = 0;
        for (std::size_t at = start; at < start + kWindow; ++at)
            hash = (hash * kBase) + (at < text.size() ? text[at] : 0U);
        hashes.push_back(fmt::format("{:x}:{}", hash, ++occurrences[hash]));
    }
    return hashes;
}

}  // namespace mlassay
