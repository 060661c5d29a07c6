#include "source/source_edit.h"

#include <regex>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct CodingLine {
    int number = 0;
    std::string encoding = "utf8";
};

/// As PEP 263 has it.
CodingLine coding_line(const std::vector<SourceLine>& lines) {
    constexpr std::size_t kLongest = 500;  // the matcher recurses on each character
    static const std::regex pattern(R"(^[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+))");
    for (std::size_t at = 0; at < std::min<std::size_t>(lines.size(), 2); ++at) {
        const std::string text = lines[at].text.substr(0, kLongest);
        if (std::smatch found; std::regex_search(text, found, pattern))
            return {static_cast<int>(at) + 1, ascii_lower(replace_all(replace_all(found[1], "-", ""), "_", ""))};
        if (!trim(text).empty() && !trim(text).starts_with('#')) break;
    }
    return {};
}

/// Stretches that are all ASCII, or hold none of it.
std::vector<std::string_view> stretches_of(std::string_view text) {
    const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
    std::vector<std::string_view> stretches;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        while (end < text.size() && is_ascii(text[end]) == is_ascii(text[start])) ++end;
        stretches.push_back(text.substr(start, end - start));
    }
    return stretches;
}

}  // namespace

EditableSource::EditableSource(std::string_view content)
    : byte_order_mark(content.starts_with(kByteOrderMark) ? kByteOrderMark : ""),
      lines(source_lines(content.substr(byte_order_mark.size()))) {}

std::string EditableSource::content() const {
    std::string all = byte_order_mark;
    for (const SourceLine& line : lines) all += line.text + line.end;
    return all;
}

std::optional<std::string> EditableSource::encoded(std::string_view text, std::string_view old_line) const {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    if (coding_line(lines).encoding.starts_with("utf8")) return std::string(text);
    // mlassay read such a file with `decode_utf8`, so each stretch goes back to the bytes that it came from.
    // Different bytes may read alike, so the old line's are taken first, in their order.
    const std::string all = content();
    std::vector<std::string_view> known = stretches_of(old_line);
    const auto own_count = static_cast<std::ptrdiff_t>(known.size());
    std::ranges::copy(stretches_of(all), std::back_inserter(known));
    std::string spelled;
    for (const std::string_view stretch : stretches_of(text)) {
        if (decode_utf8(stretch).size() == stretch.size()) {
            spelled += stretch;
            continue;
        }
        const auto same = std::ranges::find_if(
            known, [&](std::string_view bytes) { return encode_utf8(decode_utf8(bytes)) == stretch; });
        if (same == known.end()) return std::nullopt;
        spelled += *same;
        if (same - known.begin() < own_count) *same = {};
    }
    return spelled;
}

int EditableSource::fixed_lines() const {
    return std::max(coding_line(lines).number, !lines.empty() && lines[0].text.starts_with("#!") ? 1 : 0);
}

}  // namespace mlassay
