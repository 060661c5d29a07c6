#include <fmt/ranges.h>

#include "base/percent_encoding.h"
#include "base/python_text.h"
#include "base/text.h"
#include "report/html_parts.h"
#include "report/markup.h"

namespace mlassay {
namespace {

// A browser takes seconds over more, so the files after that are only listed.
constexpr std::size_t kMostLines = 60'000;

std::string_view class_of(const PythonToken& token, std::string_view text) {
    if (token.kind == PythonToken::Kind::comment) return "c";
    if (token.kind == PythonToken::Kind::string) return "s";
    if (token.kind == PythonToken::Kind::number || is_one_of(text, {"None", "True", "False"})) return "n";
    const bool is_keyword =
        is_one_of(text, {"and",    "as",   "assert", "async",  "await",  "break",   "class",    "continue",
                         "def",    "del",  "elif",   "else",   "except", "finally", "for",      "from",
                         "global", "if",   "import", "in",     "is",     "lambda",  "nonlocal", "not",
                         "or",     "pass", "raise",  "return", "try",    "while",   "with",     "yield"});
    return is_keyword ? "k" : "";
}

std::string anchor_of(const Place& place) { return fmt::format("{}:{}", percent_encoded(place.file), place.line); }

std::string remarks_on(const Results& results, const Place& place, const std::vector<const Branch*>& branches) {
    std::string html;
    for (const Finding& finding : results.findings) {
        if (finding.frame.place != place) continue;
        html += fmt::format(R"(<a class="remark {}" href="#finding-{}">{}: {}</a>)", name_of(finding.severity),
                            percent_encoded(finding.id), escaped(finding.kind), escaped(finding.title));
    }
    for (const Branch* branch : branches) {
        if (!branch->is_covered)
            html += fmt::format(R"(<span class="remark gap">never {}: {}</span>)", escaped(branch->outcome),
                                escaped(branch->reason));
    }
    return html;
}

std::size_t count_covered(const std::vector<const Branch*>& branches) {
    return static_cast<std::size_t>(std::ranges::count(branches, true, &Branch::is_covered));
}

std::string listing(const Results& results, const std::string& file, const std::string& text,
                    const std::vector<CellLine>& cells, const std::vector<const Branch*>& all) {
    std::map<int, std::vector<const Branch*>> by_line;
    for (const Branch* branch : all) by_line[branch->place.line].push_back(branch);
    std::string html = R"(<table class="code">)";
    Place place{file, 0};
    for (const std::string& line : coloured_lines(text)) {
        const int cell_before = place.in_cell.cell;
        if (std::cmp_less(place.line, cells.size())) place.in_cell = cells[static_cast<std::size_t>(place.line)];
        ++place.line;
        if (place.in_cell.cell != cell_before)
            html +=
                fmt::format(R"(<tr class="plain"><th></th><td></td><td><b>Cell {}</b></td></tr>)", place.in_cell.cell);
        if (place.in_cell.is_added) {
            html += fmt::format(R"(<tr id="{}"></tr>)", anchor_of(place));
            continue;
        }
        const std::vector<const Branch*>& branches = by_line[place.line];
        const std::size_t covered = count_covered(branches);
        std::string_view state = covered == 0 ? "missed" : "partial";
        if (covered == branches.size()) state = branches.empty() ? "plain" : "covered";
        html += fmt::format(
            "<tr id=\"{}\" class=\"{}\"><th>{}</th><td class=\"count\">{}</td><td><code>{}</code>{}</td></tr>\n",
            anchor_of(place), state, place.shown_line(),
            branches.empty() ? "" : fmt::format("{}/{}", covered, branches.size()), line,
            remarks_on(results, place, branches));
    }
    return html + "</table>";
}

}  // namespace

std::vector<std::string> coloured_lines(const std::string& source) {
    std::string html;
    std::size_t done = 0;
    for (const PythonToken& token : python_tokens(source)) {
        const std::string text = source.substr(token.start, token.end - token.start);
        const std::string_view kind = class_of(token, text);
        if (kind.empty()) continue;
        const std::string start = fmt::format(R"(<span class="{}">)", kind);
        html += fmt::format("{}{}{}</span>", escaped(source.substr(done, token.start - done)), start,
                            replace_all(escaped(text), "\n", "</span>\n" + start));
        done = token.end;
    }
    return split(html + escaped(source.substr(done)), '\n');
}

std::string place_link(const Results& results, const Place& place) {
    const auto file = results.files.find(place.file);
    if (file == results.files.end() || !file->second.text) return escaped(place.text());
    return fmt::format(R"(<a href="#{}">{}</a>)", anchor_of(place), escaped(place.text()));
}

std::string source_files(const Results& results) {
    std::map<std::string, std::vector<const Branch*>> by_file;
    for (const Branch& branch : results.coverage) by_file[branch.place.file].push_back(&branch);
    std::string html;
    std::size_t lines = 0;
    for (const auto& [name, file] : results.files) {
        const std::vector<const Branch*>& branches = by_file[name];
        const std::size_t covered = count_covered(branches);
        const auto findings = static_cast<std::size_t>(
            std::ranges::count(results.findings, name, [](const Finding& one) { return one.frame.place.file; }));
        std::string figures =
            findings > 0 ? fmt::format(R"(<span class="tag">{}</span>)", count_of(findings, "finding")) : "";
        figures +=
            branches.empty()
                ? "no branches"
                : fmt::format("{} of {}{}", covered, count_of(branches.size(), "branch", "branches"),
                              meter(static_cast<double>(covered) / static_cast<double>(branches.size()), "good"));
        std::string body = R"(<p class="aside">The file is not here as it was tested.</p>)";
        if (file.text && lines > kMostLines && findings == 0) {
            body = R"(<p class="aside">Its source is left out, to keep the page small.</p>)";
        } else if (file.text) {
            body = listing(results, name, *file.text, file.cells, branches);
            lines += static_cast<std::size_t>(std::ranges::count(*file.text, '\n'));
        }
        html += fmt::format(
            "<details class=\"card file\"{}><summary><b>{}</b><span "
            "class=\"figures\">{}</span></summary>{}</details>\n",
            findings > 0 ? " open" : "", escaped(name), figures, body);
    }
    return html;
}

}  // namespace mlassay
