#include "lsp/source_text.h"

#include <bit>

#include "base/text.h"

namespace mlassay::lsp {
namespace {

/// Of the character that starts with this byte.
std::size_t length_of(char lead, Encoding encoding) {
    const auto bytes = static_cast<std::size_t>(std::max(std::countl_one(static_cast<unsigned char>(lead)), 1));
    if (encoding == Encoding::utf8) return bytes;
    return encoding == Encoding::utf16 && bytes == 4 ? 2 : 1;
}

/// The length in `to` of as many whole characters as fit into `length` in `from`.
std::size_t convert(std::string_view line, std::size_t length, Encoding from, Encoding to) {
    std::size_t converted = 0;
    for (; !line.empty() && length_of(line[0], from) <= length;
         line.remove_prefix(length_of(line[0], Encoding::utf8))) {
        length -= length_of(line[0], from);
        converted += length_of(line[0], to);
    }
    return converted;
}

}  // namespace

SourceText::SourceText(std::string_view bytes) : text_(encode_utf8(decode_utf8(bytes))), was_utf8_(text_ == bytes) {
    for (std::size_t start = 0; start <= text_.size();) {
        const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
        lines_.emplace_back(start, end - start);
        start = end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
}

std::string_view SourceText::line(std::size_t number) const {
    if (number >= lines_.size()) return {};
    return std::string_view(text_).substr(lines_[number].first, lines_[number].second);
}

Position SourceText::position(std::size_t number, std::size_t column, Encoding encoding) const {
    return {number, convert(line(number), column, Encoding::utf32, encoding)};
}

std::size_t SourceText::offset_of(const Position& position, Encoding encoding) const {
    if (position.line >= lines_.size()) return text_.size();
    return lines_[position.line].first + convert(line(position.line), position.character, encoding, Encoding::utf8);
}

SourceText SourceText::with_edit(const Range& range, std::string_view text, Encoding encoding) const {
    const std::size_t start = offset_of(std::min(range.start, range.end), encoding);
    const std::size_t end = offset_of(std::max(range.start, range.end), encoding);
    return SourceText(std::string(text_).replace(start, end - start, text));
}

}  // namespace mlassay::lsp
