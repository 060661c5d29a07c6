#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mlassay::lsp {

/// What the `character` of a position counts.
enum class Encoding : std::uint8_t { utf8, utf16, utf32 };

/// Both count from 0.
struct Position {
    std::size_t line = 0;
    std::size_t character = 0;

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start;
    Position end;

    bool operator==(const Range&) const = default;
    [[nodiscard]] bool touches(const Range& other) const { return start <= other.end && other.start <= end; }
};

/// One version of a file. Its lines end in `\n`, `\r\n` or `\r`, for Python and for the protocol alike.
class SourceText {
public:
    /// A byte that is not UTF-8 is read as Latin-1.
    explicit SourceText(std::string_view bytes);

    /// The last may be empty, so there is at least one.
    [[nodiscard]] std::size_t line_count() const { return lines_.size(); }
    /// Without its end. Empty past the last.
    [[nodiscard]] std::string_view line(std::size_t number) const;
    /// Where it was not, only the ASCII is sure to be what an editor shows.
    [[nodiscard]] bool was_utf8() const { return was_utf8_; }

    /// `column` counts code points. Past the line's end, it means that end.
    [[nodiscard]] Position position(std::size_t number, std::size_t column, Encoding encoding) const;
    [[nodiscard]] SourceText with_edit(const Range& range, std::string_view text, Encoding encoding) const;

    bool operator==(const SourceText& other) const { return text_ == other.text_; }

private:
    [[nodiscard]] std::size_t offset_of(const Position& position, Encoding encoding) const;

    std::string text_;
    bool was_utf8_;
    std::vector<std::pair<std::size_t, std::size_t>> lines_;  // the offset and length of each
};

using TextPtr = std::shared_ptr<const SourceText>;

}  // namespace mlassay::lsp
