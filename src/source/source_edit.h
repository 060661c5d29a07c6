#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source_lines.h"

namespace mlassay {

/// A Python file, taken apart so that lines can be changed and every other byte stays.
struct EditableSource {
    explicit EditableSource(std::string_view content);

    [[nodiscard]] std::string content() const;

    /// A line of UTF-8 as this file would spell it. Nothing where the file has another encoding, and the line has
    /// characters beyond ASCII that are new to the file. What it keeps of `old_line` keeps its bytes.
    [[nodiscard]] std::optional<std::string> encoded(std::string_view text, std::string_view old_line = {}) const;

    /// How many lines must stay first: a shebang, and all up to a coding line.
    [[nodiscard]] int fixed_lines() const;

    std::string byte_order_mark;  // or empty
    std::vector<SourceLine> lines;
};

}  // namespace mlassay
