#include "media/table.h"

#include <iconv.h>

#include <limits>

#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kRowsAboveHeader = 30;

std::optional<std::string> convert(std::string bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) return std::nullopt;
    text.resize(text.size() - room);
    return text;
}

/// Removes a cell in quotes from `text`. Quotes that don't enclose the whole cell are part of its text.
std::optional<std::string> take_quoted(std::string_view& text, char separator) {
    const std::size_t open = text.find_first_not_of(' ');
    if (open == std::string_view::npos || text[open] != '"') return std::nullopt;
    std::size_t close = text.find('"', open + 1);
    while (close != std::string_view::npos && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
    if (close == std::string_view::npos) return std::nullopt;
    const std::size_t end = std::min(text.find_first_not_of(' ', close + 1), text.size());
    if (end < text.size() && text[end] != separator && text[end] != '\n') return std::nullopt;
    std::string cell = replace_all(std::string(text.substr(open + 1, close - open - 1)), "\"\"", "\"");
    text.remove_prefix(end);
    return cell;
}

std::string take_cell(std::string_view& text, char separator) {
    if (std::optional<std::string> quoted = take_quoted(text, separator)) return *quoted;
    const std::string_view cell = text.substr(0, text.find_first_of(std::string{separator, '\n'}));
    text.remove_prefix(cell.size());
    return std::string(trim(cell));
}

std::vector<Row> split_rows(std::string_view text, char separator, std::size_t most) {
    std::vector<Row> rows;
    for (int line = 1; !text.empty() && rows.size() < most; ++line) {
        Row row{line};
        for (bool goes_on = true; goes_on;) {
            row.cells.push_back(take_cell(text, separator));
            line += static_cast<int>(std::ranges::count(row.cells.back(), '\n'));
            goes_on = text.starts_with(separator);
            if (!text.empty()) text.remove_prefix(1);
        }
        while (!row.cells.empty() && trim(row.cells.back()).empty()) row.cells.pop_back();
        if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes) {
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::optional<std::string> text = convert(std::string(bytes), is_wide ? "UTF-16" : "UTF-8");
    if (!text && !is_wide) text = convert(std::string(bytes), "WINDOWS-1252");
    if (text && text->find('\0') != std::string::npos) return std::nullopt;
    return text;
}

std::vector<Row> read_table(std::string_view text, const std::function<bool(const Row&)>& is_header) {
    const std::string plain = replace_all(replace_all(std::string(text), "\r\n", "\n"), "\r", "\n");
    std::string separators = ",;\t|";
    if (plain.starts_with("sep=") && plain.size() > 4) separators.insert(0, 1, plain[4]);
    for (const char separator : separators) {
        if (std::ranges::none_of(split_rows(plain, separator, kRowsAboveHeader), is_header)) continue;
        std::vector<Row> rows = split_rows(plain, separator, std::numeric_limits<std::size_t>::max());
        rows.erase(rows.begin(), std::ranges::find_if(rows, is_header));
        return rows;
    }
    return {};
}

}  // namespace mlassay
