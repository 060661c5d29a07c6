#include "source/cell_code.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <regex>
#include <utility>

#include "base/python_text.h"
#include "base/text.h"

namespace mlassay {
namespace {

constexpr std::size_t kLongestMatched = 300;  // the matcher recurses on each character
constexpr std::string_view kVersionMark = "__v";

std::string blanks_of(std::string_view line) { return std::string(line.substr(0, line.find_first_not_of(" \t"))); }

bool is_code(std::string_view line) { return !trim(line).empty() && !trim(line).starts_with('#'); }

/// The first group of the match, where the line starts with one.
std::optional<std::string> match_start(std::string_view line, const std::regex& pattern) {
    const std::string start(line.substr(0, kLongestMatched));
    std::smatch found;
    if (!std::regex_search(start, found, pattern, std::regex_constants::match_continuous)) return std::nullopt;
    return found[1];
}

/// As in `pip install torch` or `cd /content`, which IPython takes without the `%`.
bool is_bare_magic(std::string_view line) {
    static const std::regex command(
        R"(([A-Za-z_]\w*) +(?!(?:and|or|if|in|is|not|for)\b)(?:[\w'"~$]|(?!//)[-./]+[^\s=]))");
    static const std::regex lone_word(R"(([a-z]+)\s*$)");  // as Python, it would do nothing either
    const std::optional<std::string> word = match_start(line, command);
    // The keywords that may start a statement, and two of Python 2, whose error says more.
    return match_start(line, lone_word) ||
           (word && !is_one_of(*word, {"assert", "async", "await",  "class", "def",    "del",    "exec",
                                       "for",    "from",  "global", "if",    "import", "lambda", "match",
                                       "not",    "print", "raise",  "type",  "while",  "with"}));
}

/// Nothing if the line is Python. Names that a magic would set are spelled in dead code, so that their lack is
/// no finding.
std::optional<std::string> statement_for_magic(std::string_view line, bool starts_cell) {
    static const std::regex assignment(R"(([\w.,() ]+?) *= *[!%])");
    static const std::regex help(R"(([\w.*]+)\?\??\s*$)");
    static const std::regex sets_any_name(R"(%(run|load|store|pylab)\b)");
    const std::string_view code = trim(line);
    if (match_start(line, sets_any_name)) return "if 0: from _ import *";
    if (const auto names = match_start(code, assignment);
        names && std::ranges::count(*names, '(') == std::ranges::count(*names, ')'))
        return fmt::format("if 0: {} = None", *names);
    const bool is_magic = code.starts_with('!') || code.starts_with('%') || code.starts_with('?') ||
                          match_start(code, help) || (starts_cell && is_bare_magic(code));
    // Each cell may have its own, where a module must have them first.
    return is_magic || code.starts_with("from __future__ import") ? std::optional("pass") : std::nullopt;
}

/// The position of the line after the statement that starts at `first`.
std::size_t statement_end(const std::vector<CodeLine>& lines, std::size_t first) {
    // Twice as many lines each time, since most statements have one.
    for (std::size_t count = 1;; count *= 2) {
        const std::size_t end = std::min(first + count, lines.size());
        std::string text;
        for (std::size_t at = first; at < end; ++at) text += lines[at].text + "\n";
        const std::vector<PythonToken> tokens = python_tokens(text);
        const auto stop = std::ranges::find(tokens, PythonToken::Kind::end_of_statement, &PythonToken::kind);
        if (stop != tokens.end())
            return first + static_cast<std::size_t>(std::ranges::count(text.substr(0, stop->end), '\n'));
        if (end == lines.size()) return end;
    }
}

/// Gives the position of the line after the magic, which backslashes may continue.
std::size_t pass_over(std::vector<CodeLine>& lines, std::size_t first, const std::string& statement) {
    const std::string blanks = blanks_of(lines[first].text);
    const bool has_brackets = trim(lines[first].text).starts_with("from __future__");
    std::size_t end = has_brackets ? statement_end(lines, first) : first + 1;
    while (end < lines.size() && lines[end - 1].text.ends_with('\\')) ++end;
    for (std::size_t at = first; at < end; ++at)
        lines[at].text = fmt::format("{}{}# {}", blanks, at == first ? statement + "  " : "", trim(lines[at].text));
    return end;
}

/// IPython runs a cell that is indented as a whole.
void remove_shared_indentation(std::vector<CodeLine>& lines) {
    const auto first = std::ranges::find_if(lines, is_code, &CodeLine::text);
    const std::string blanks = first == lines.end() ? "" : blanks_of(first->text);
    for (CodeLine& line : lines) {
        if (!line.text.starts_with(blanks)) continue;
        line.text.erase(0, blanks.size());
        line.cut_off = blanks;
    }
}

/// The name that a top-level statement defines, or nothing.
std::optional<std::string> name_defined_at(const std::vector<CodeLine>& lines, std::size_t at) {
    static const std::regex definition(R"((?:class|def|async +def) +(\w+)\b *[(:\[])");
    static const std::regex method(R"((def) +\w+ *\( *self\b)");  // a decorator adds it to a class, by its name
    if (!lines[at].starts_statement || match_start(lines[at].text, method)) return std::nullopt;
    return match_start(lines[at].text, definition);
}

}  // namespace

std::vector<CodeLine> code_of_cell(int cell, const std::vector<std::string>& written) {
    static const std::regex cell_magic(R"(\s*%%(\w*))");
    static const std::regex result_name(R"(\s*%%(?!script\b)\w+ +([A-Za-z_]\w*)\s*(?:$|-|<<))");
    std::vector<CodeLine> lines;
    std::vector<CodeLine> results;  // as of `%%capture output`
    bool has_code = false;
    for (std::size_t at = 0; at < written.size(); ++at) {
        if (const auto magic = has_code ? std::nullopt : match_start(written[at], cell_magic)) {
            if (const auto name = match_start(written[at], result_name))
                results.push_back({.text = fmt::format("if 0: {} = None  # {}", *name, trim(written[at])),
                                   .cell = cell,
                                   .line = static_cast<int>(at) + 1,
                                   .starts_statement = true});
            if (!is_one_of(*magic, {"time", "timeit", "capture", "prun", "debug", "memit"})) return results;
            continue;
        }
        has_code |= is_code(written[at]);
        lines.push_back({written[at], cell, static_cast<int>(at) + 1});
    }
    remove_shared_indentation(lines);
    bool starts_cell = true;
    for (std::size_t at = 0; at < lines.size();) {
        CodeLine& line = lines[at];
        line.starts_statement = is_code(line.text);
        // The statement behind it runs once, and may set names.
        if (constexpr std::string_view kTimed = "%time "; trim(line.text).starts_with(kTimed)) {
            const std::string_view timed = trim(trim(line.text).substr(kTimed.size()));
            line.text = blanks_of(line.text) + std::string(timed);
            line.cut_off += kTimed;
        }
        const auto statement = line.starts_statement ? statement_for_magic(line.text, starts_cell) : std::nullopt;
        starts_cell &= !line.starts_statement || statement;
        const std::size_t end = statement ? pass_over(lines, at, *statement) : statement_end(lines, at);
        while (++at < end) lines[at].continues_statement = line.starts_statement;
    }
    lines.insert(lines.begin(), results.begin(), results.end());
    return lines;
}

std::vector<CodeLine> as_one_module(std::vector<CodeLine> lines) {
    if (lines.empty()) return {};
    std::map<std::string, int> totals;
    bool has_lazy_hints = false;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (const auto name = name_defined_at(lines, at)) ++totals[*name];
        has_lazy_hints |=
            lines[at].text.starts_with("pass  # from __future__") && contains(lines[at].text, "annotations");
    }
    // With a statement first, no comment can be taken for the name of an encoding.
    std::vector<CodeLine> module{{has_lazy_hints ? "from __future__ import annotations" : "pass", lines[0].cell,
                                  lines[0].line, lines[0].cut_off, true}};
    std::map<std::string, int> seen;
    std::string binding;  // it is due once the definition has ended
    const auto bind = [&] {
        if (binding.empty()) return;
        // Before the comments, which belong to what follows.
        const auto last = std::find_if(module.rbegin(), module.rend(),
                                       [](const auto& one) { return one.continues_statement || is_code(one.text); });
        module.insert(last.base(), CodeLine{std::exchange(binding, ""), last->cell, last->line + 1, "", true});
    };
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].starts_statement && blanks_of(lines[at].text).empty()) bind();
        const std::optional<std::string> name = name_defined_at(lines, at);
        CodeLine& line = module.emplace_back(std::move(lines[at]));
        if (!name || ++seen[*name] == totals[*name]) continue;
        const std::string suffix = fmt::format("{}{}", kVersionMark, seen[*name]);
        line.text.insert(line.text.find_last_not_of(' ', line.text.find_first_of("(:[") - 1) + 1, suffix);
        binding = fmt::format("{0} = {0}{1}", *name, suffix);
    }
    bind();
    return module;
}

std::string as_written(const CodeLine& place, const std::string& text, bool replaces_it) {
    static const std::regex renamed(R"(((?:class|def|async +def) +\w+?__v\d+) *[(:\[])");
    std::string written = text;
    if (const auto head = match_start(text, renamed); head && text.starts_with(*head) && place.text.starts_with(*head))
        written.erase(head->rfind(kVersionMark), head->size() - head->rfind(kVersionMark));
    const std::string blanks = blanks_of(place.cut_off);
    if (replaces_it) written.insert(blanks_of(written).size(), place.cut_off.substr(blanks.size()));
    return written.empty() ? "" : blanks + written;
}

}  // namespace mlassay
