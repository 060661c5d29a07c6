#include "media/media_list.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "media/table.h"

namespace mlassay {
namespace {

/// Where the fields are among a row's cells. One that is missing lies beyond them all.
struct Columns {
    explicit Columns(const std::vector<std::string>& header) {
        const auto place = [&](std::initializer_list<std::string_view> names) {
            for (const std::string_view name : names) {
                for (std::size_t at = 0; at < header.size(); ++at) {
                    if (ascii_lower(std::string(trim(header[at]))) == name) return at;
                }
            }
            return std::string::npos;
        };
        label = place({"label", "class", "sentiment", "topic", "category"});
        text = place({"text"});
        file = place({"file", "path", "filename"});
    }

    [[nodiscard]] bool are_enough() const {
        return label != std::string::npos && std::min(text, file) != std::string::npos;
    }

    [[nodiscard]] ListedInput read(const Row& row) const {
        const auto cell = [&](std::size_t at) { return at < row.cells.size() ? row.cells[at] : ""; };
        ListedInput input{row.line, std::string(trim(cell(label))), cell(text), std::string(trim(cell(file)))};
        if (input.label.empty()) {
            input.problem = "it has no label";
        } else if (trim(input.text).empty() && input.file.empty()) {
            input.problem = "it has no text or file";
        }
        return input;
    }

    std::size_t label;
    std::size_t text;
    std::size_t file;
};

ListedInput read_json_line(int line, const std::string& text) {
    // Deeper values are of no use, and could be too deep to copy.
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth <= 1; };
    const Json object = Json::parse(text, is_shallow, false);
    if (!object.is_object()) return {.line = line, .problem = "it is no JSON object"};
    std::vector<std::string> keys;
    Row row{line};
    for (const auto& [key, value] : object.items()) {
        if (value.is_null() || !value.is_primitive()) continue;
        keys.push_back(key);
        row.cells.push_back(value.is_string() ? value.get<std::string>() : to_text(value));
    }
    return Columns(keys).read(row);
}

std::vector<ListedInput> read_json_lines(const std::string& text) {
    std::vector<ListedInput> inputs;
    int line = 0;
    for (const std::string& row : split(replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n"), '\n')) {
        ++line;
        if (!trim(row).empty()) inputs.push_back(read_json_line(line, row));
    }
    return inputs;
}

std::vector<ListedInput> read_rows(const std::vector<Row>& rows) {
    const std::vector<std::string>& header = rows.front().cells;
    const Columns columns(header);
    std::vector<ListedInput> inputs;
    for (const Row& row : rows) {
        if (row.cells == header) continue;  // also where lists were joined
        inputs.push_back(columns.read(row));
        if (row.cells.size() > header.size())
            inputs.back().problem = "it has more cells than the header: put its text in quotes";
    }
    return inputs;
}

}  // namespace

std::vector<ListedInput> read_media_list(std::string_view bytes) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
        throw Error("it is a workbook or an archive. Save it as CSV, or unpack it");
    const std::optional<std::string> text = decode_text(bytes);
    if (!text) throw Error("it is no text. Give a list in UTF-8, or a folder that has a folder for each label");
    if (trim(*text).empty()) throw Error("it is empty");
    if (trim(*text).starts_with('{')) return read_json_lines(*text);
    const std::vector<Row> rows = read_table(*text, [](const Row& row) { return Columns(row.cells).are_enough(); });
    if (!rows.empty()) return read_rows(rows);
    if (contains(*text, "\n{")) return read_json_lines(*text);  // whose first line is broken
    if (trim(*text).starts_with('[')) throw Error("it is a JSON array. Write one object on each line instead");
    throw Error("it has no header row. Start it with one that names the columns `label`, and `text` or `file`");
}

}  // namespace mlassay
