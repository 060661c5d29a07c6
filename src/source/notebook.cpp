#include "source/notebook.h"

#include "base/error.h"
#include "base/json_text.h"
#include "base/source_lines.h"
#include "base/text.h"
#include "source/json_spans.h"
#include "source/source.h"

namespace mlassay {
namespace {

using Members = std::map<std::string, std::string_view>;

/// Null where the path leads nowhere.
Json value_within(Members members, const std::vector<std::string>& path) {
    for (std::size_t at = 0; members.contains(path[at]); ++at) {
        const std::string_view value = members.at(path[at]);
        if (at + 1 == path.size()) return parse_shallow_json(value);
        if (!value.starts_with('{')) break;
        members = json_members(value);
    }
    return {};
}

void require_python(const Members& notebook) {
    for (const Json& language : {value_within(notebook, {"metadata", "kernelspec", "language"}),
                                 value_within(notebook, {"metadata", "language_info", "name"})}) {
        if (!language.is_string() || language.get<std::string>().empty()) continue;
        if (contains(ascii_lower(language), "python")) return;
        throw Error("its language is {}, and mlassay tests Python", abbreviate(language.get<std::string>(), 40));
    }
}

bool is_python_cell(const Members& cell) {
    const Json type = value_within(cell, {"cell_type"});
    if (type != "code" && type != "markdown" && type != "raw") throw Error("its `cell_type` is {}", to_text(type));
    const Json language = value_within(cell, {"metadata", "vscode", "languageId"});
    const Json tags = value_within(cell, {"metadata", "tags"});
    // Jupyter's own mark for a cell that is meant to fail.
    const bool must_fail = tags.is_array() && std::find(tags.begin(), tags.end(), "raises-exception") != tags.end();
    return type == "code" && (language.is_null() || language == "python") && !must_fail;
}

/// It is one text, or a list of pieces.
std::vector<std::string_view> literals_in(std::string_view source) {
    return source.starts_with('[') ? json_items(source) : std::vector{source};
}

std::string text_of_literal(std::string_view literal) {
    const Json text = parse_shallow_json(literal);
    if (!text.is_string()) throw Error("its source is not a text in UTF-8");
    return text;
}

/// In the form and the layout of the old one. A line that stays keeps its spelling.
std::string as_source(const std::string& text, std::string_view old) {
    const std::vector<std::string_view> literals = literals_in(old);
    const bool is_ascii = std::ranges::none_of(old, [](char byte) { return static_cast<unsigned char>(byte) > 0x7F; });
    const auto spelled = [&](const std::string& piece) { return Json(piece).dump(-1, ' ', is_ascii); };
    if (!old.starts_with('[') || literals.empty()) return spelled(text);
    std::map<std::string, std::string_view> spellings;
    for (const std::string_view literal : literals) spellings.emplace(text_of_literal(literal), literal);
    const auto between = [](std::string_view one, const char* next) {
        return std::string(one.data() + one.size(), next);
    };
    const std::string lead = between(old.substr(0, 1), literals[0].data());
    const std::string separator = literals.size() > 1 ? between(literals[0], literals[1].data()) : "," + lead;
    std::string source = "[" + lead;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = std::min(text.find('\n', start), text.size() - 1) + 1;
        const std::string piece = text.substr(start, end - start);
        source += start == 0 ? "" : separator;
        source += spellings.contains(piece) ? std::string(spellings.at(piece)) : spelled(piece);
    }
    return source + between(literals.back(), old.data() + old.size());
}

}  // namespace

Notebook::Notebook(std::string saved) : saved_(std::move(saved)) {
    const std::string_view text = without_byte_order_mark(saved_);
    if (trim(text).empty()) throw Error("it is empty");
    const Members notebook = json_members(text);
    if (notebook.contains("worksheets"))
        throw Error("it has the format of IPython 2 or older: open it in Jupyter, and save it again");
    if (!notebook.contains("cells") || !notebook.at("cells").starts_with('['))
        throw Error("it has no list of `cells`, so it is no notebook");
    require_python(notebook);
    int number = 0;
    for (const std::string_view item : json_items(notebook.at("cells"))) {
        ++number;
        try {
            const Members members = json_members(item);
            if (!is_python_cell(members) || !members.contains("source")) continue;
            const std::string_view source = members.at("source");
            Cell& cell = cells_[number] = {"", static_cast<std::size_t>(source.data() - saved_.data()), source.size()};
            for (const std::string_view literal : literals_in(source)) cell.text += text_of_literal(literal);
            std::ranges::move(code_of_cell(number, Source(cell.text).lines()), std::back_inserter(lines_));
        } catch (const Error& error) {
            throw Error("cell {} is damaged: {}", number, error.what());
        }
    }
    lines_ = as_one_module(std::move(lines_));
}

std::string Notebook::code() const {
    std::string all;
    for (const CodeLine& line : lines_) all.append(line.text).push_back('\n');
    return all;
}

std::vector<CellLine> Notebook::places() const {
    // Jupyter writes a piece for each line. A cell that is one text has all its lines at one place.
    std::map<int, std::vector<int>> file_lines;
    const char* counted = saved_.data();
    int file_line = 1;
    for (const auto& [number, cell] : cells_) {
        for (const std::string_view literal : literals_in(std::string_view(saved_).substr(cell.start, cell.size))) {
            file_line += static_cast<int>(std::count(std::exchange(counted, literal.begin()), literal.begin(), '\n'));
            file_lines[number].push_back(file_line);
        }
    }
    std::vector<CellLine> places;
    places.reserve(lines_.size());
    for (const CodeLine& line : lines_) {
        const std::vector<int>& own = file_lines.at(line.cell);
        const int in_file = own[std::min(static_cast<std::size_t>(line.line), own.size()) - 1];
        places.push_back({line.cell, line.line, in_file, line.is_added});
    }
    return places;
}

std::string Notebook::written_line(int number) const {
    const auto at = static_cast<std::size_t>(number) - 1;
    return at < lines_.size() ? Source(cells_.at(lines_[at].cell).text).line(lines_[at].line) : "";
}

std::map<int, std::vector<Edit>> Notebook::by_cell(const std::vector<Edit>& edits) const {
    std::map<int, std::vector<Edit>> all;
    for (const Edit& edit : edits) {
        auto at = static_cast<std::size_t>(edit.place.line) - 1;
        // Between two cells, a line of a block or an import belongs to the one before.
        const bool is_between = at > 0 && at < lines_.size() && lines_[at].cell != lines_[at - 1].cell;
        const bool follows =
            edit.text.starts_with(' ') || edit.text.starts_with("import ") || edit.text.starts_with("from ");
        const bool continues = !edit.replaced && ((at > 0 && at == lines_.size()) || (is_between && follows));
        if (continues) --at;
        if (at >= lines_.size() || (edit.replaced && lines_[at].is_added))
            throw Error("it has no line {} to change", edit.place.line);
        const CodeLine& line = lines_[at];
        const int own_line = line.line + (continues && !line.is_added ? 1 : 0);
        all[line.cell].push_back({{fmt::format("{}:cell {}", edit.place.file, line.cell), own_line},
                                  as_written(line, edit.text, edit.replaced.has_value()),
                                  edit.replaced});
    }
    return all;
}

Notebook Notebook::edited(const std::vector<Edit>& edits) const {
    std::string saved = saved_;
    const std::map<int, std::vector<Edit>> all = by_cell(edits);
    for (auto one = all.rbegin(); one != all.rend();
         ++one) {  // NOLINT(modernize-loop-convert): Clang can't with GCC 12
        const Cell& cell = cells_.at(one->first);
        const std::string text = Source(cell.text).edited(one->second).bytes();
        saved.replace(cell.start, cell.size, as_source(text, std::string_view(saved_).substr(cell.start, cell.size)));
    }
    return Notebook(std::move(saved));
}

std::string Notebook::diff(const std::vector<Edit>& edits) const {
    std::string all;
    for (const auto& [number, own] : by_cell(edits)) {
        const std::string& text = cells_.at(number).text;
        all += Source(text.ends_with('\n') ? text : text + "\n").diff(own);
    }
    return all;
}

}  // namespace mlassay
