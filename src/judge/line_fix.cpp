#include "judge/line_fix.h"

#include <fmt/format.h>

#include "base/source_lines.h"
#include "base/text.h"
#include "model/display.h"

namespace mlassay {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool replace_constant(std::string& line, std::size_t from, const Json& old, const Json& fresh) {
    if (old.is_string()) {
        for (const std::string quote : {"\"", "'"}) {
            const std::size_t at = line.find(fmt::format("{0}{1}{0}", quote, old.get<std::string>()), from);
            if (at == std::string::npos || contains_any(fresh.get<std::string>(), {quote, "\\"})) continue;
            line.replace(at + 1, old.get<std::string>().size(), fresh.get<std::string>());
            return true;
        }
        return false;
    }
    const std::string digits = python_literal(old);
    const auto is_part_of_word = [&](std::size_t at) {
        return at < line.size() &&
               (std::isalnum(static_cast<unsigned char>(line[at])) != 0 || line[at] == '.' || line[at] == '_');
    };
    for (std::size_t at = line.find(digits, from); at != std::string::npos; at = line.find(digits, at + 1)) {
        if (is_part_of_word(at - 1) || is_part_of_word(at + digits.size())) continue;
        line.replace(at, digits.size(), python_literal(fresh));
        return true;
    }
    return false;
}

}  // namespace

std::string replace_line(const Evidence& evidence, const Place& place, const std::string& changed) {
    const std::vector<SourceLine> lines = source_lines(read_file(evidence.index.root() / place.file).value_or(""));
    const int count = static_cast<int>(lines.size());
    const int first = std::max(1, place.line - 1);
    const int last = std::min(count, place.line + 1);
    if (place.line > count) return "";
    std::string diff =
        fmt::format("--- a/{0}\n+++ b/{0}\n@@ -{1},{2} +{1},{2} @@\n", place.file, first, last - first + 1);
    for (int number = first; number <= last; ++number) {
        const SourceLine& line = lines[static_cast<std::size_t>(number - 1)];
        const std::string end = line.end.empty() ? "\n\\ No newline at end of file\n" : line.end_in_diff();
        diff += fmt::format("{}{}{}", number == place.line ? '-' : ' ', line.text, end);
        if (number == place.line)
            diff += fmt::format("+{}{}{}", line.text.starts_with(kByteOrderMark) ? kByteOrderMark : "", changed, end);
    }
    return diff;
}

Finding start_clause_finding(const Evidence& evidence, const FindingKind& kind, const Spot& spot,
                             const std::string& cause) {
    Finding finding = start_finding(evidence, kind, {spot.place, ""}, cause, Pin::line);
    const std::string before = finding.source_line.substr(0, static_cast<std::size_t>(spot.column));
    finding.frame.column = static_cast<int>(decode_utf8(before).size()) + 1;
    finding.frame.end_column = finding.frame.column + 1;
    finding.is_about_answers = true;
    return finding;
}

std::string replace_constants(const Evidence& evidence, const Spot& spot,
                              const std::vector<std::pair<Json, Json>>& changes) {
    std::string line = evidence.source_line(spot.place);
    const bool is_done = std::ranges::all_of(changes, [&](const auto& change) {
        return replace_constant(line, static_cast<std::size_t>(spot.column), change.first, change.second);
    });
    return is_done && !changes.empty() ? replace_line(evidence, spot.place, line) : "";
}

std::string insert_text(const Evidence& evidence, const Spot& spot, const std::string& text) {
    std::string line = evidence.source_line(spot.place);
    const auto at = static_cast<std::size_t>(spot.column);
    return at <= line.size() ? replace_line(evidence, spot.place, line.insert(at, text)) : "";
}

}  // namespace mlassay
