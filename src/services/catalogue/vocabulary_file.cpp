#include "services/catalogue/vocabulary_file.h"

#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::string_view kSeparators = ",;\t";

/// Removes the first field, and the separator after it, from the row.
std::string take_field(std::string_view& row, char separator) {
    std::string field;
    bool is_quoted = false;
    std::size_t at = 0;
    for (; at < row.size() && (is_quoted || row[at] != separator); ++at) {
        if (row[at] != '"') {
            field += row[at];
        } else if (is_quoted && row.substr(at).starts_with("\"\"")) {
            field += row[++at];
        } else {
            is_quoted = !is_quoted;
        }
    }
    row.remove_prefix(std::min(at + 1, row.size()));
    return std::string(trim(field));
}

std::vector<Vocabulary::Entry> read_categories(const fs::path& file) {
    std::vector<Vocabulary::Entry> entries;
    for (const std::string& line : read_lines(file)) {
        if (line.starts_with('/')) entries.push_back({encode_utf8(decode_utf8(trim(line))), ""});
    }
    if (entries.empty())
        throw Error("{} holds no category: it needs lines such as `/Arts & Entertainment`", file.string());
    return entries;
}

}  // namespace

std::vector<Vocabulary::Entry> read_label_lines(const fs::path& file) {
    std::vector<Vocabulary::Entry> entries;
    for (const std::string& line : read_lines(file)) {
        std::string_view row = line;
        const std::string word = encode_utf8(decode_utf8(take_field(row, '\n')));
        if (!word.empty() && (word != "Label" || !entries.empty())) entries.push_back({word, ""});
    }
    if (entries.empty()) throw Error("{} holds no label: it needs one on each line", file.string());
    return entries;
}

std::vector<Vocabulary::Entry> read_vocabulary(const fs::path& file) {
    if (file.extension() == ".txt") return read_categories(file);
    std::vector<Vocabulary::Entry> entries;
    for (const std::string& line : read_lines(file)) {
        std::string_view row = line;
        const std::size_t separator = row.find_first_of(kSeparators);
        if (separator == std::string_view::npos) continue;
        std::string id = take_field(row, line[separator]);
        const std::string word = encode_utf8(decode_utf8(take_field(row, line[separator])));
        // Ids look like `/m/0bt9lr`, which tells a label's row from a title or a header.
        if (id.starts_with('/') && !word.empty() && !contains(line, std::string_view("\0", 1)))
            entries.push_back({word, std::move(id)});
    }
    if (entries.empty()) throw Error("{} holds no label: it needs UTF-8 rows such as `/m/0bt9lr,Dog`", file.string());
    return entries;
}

}  // namespace mlassay
