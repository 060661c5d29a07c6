#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

struct SourceLine {
    std::string text;
    std::string end;  // "\n", "\r\n" or "\r"; empty where the file stops without one

    /// What follows its text in a diff. That has no way to spell a lone CR, so `patch` can't edit such a file.
    [[nodiscard]] std::string end_in_diff() const { return end == "\r\n" ? end : "\n"; }
};

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline std::string_view without_byte_order_mark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// As Python counts them. Together they give the same bytes again.
std::vector<SourceLine> source_lines(std::string_view content);

}  // namespace mlassay
