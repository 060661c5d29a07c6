#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// A text file's content as UTF-8, from that, UTF-16 or Windows-1252. Nothing where it is no text.
std::optional<std::string> decode_text(std::string_view bytes);

struct Row {
    int line = 0;  // where it starts
    std::vector<std::string> cells;
};

/// The header and the rows below it that are not blank, or nothing where no row near the top is a header.
/// The separator is the one that makes a header.
std::vector<Row> read_table(std::string_view text, const std::function<bool(const Row&)>& is_header);

}  // namespace mlassay
