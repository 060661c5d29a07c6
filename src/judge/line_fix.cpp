#include "judge/line_fix.h"

#include <fmt/format.h>

#include "base/text.h"
#include "model/display.h"

namespace mlassay {
namespace {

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

Fix fix_with(const Evidence& evidence, const Edit& edit) {
    const Source& source = evidence.source.of(evidence.index.root() / edit.place.file);
    if (edit.place.line < 1 || std::cmp_greater(edit.place.line, source.lines().size() + (edit.replaced ? 0 : 1)))
        return {};
    return {{edit}, source.diff({edit})};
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

Fix replace_constants(const Evidence& evidence, const Spot& spot, const std::vector<std::pair<Json, Json>>& changes) {
    const std::string old = evidence.source_line(spot.place);
    std::string line = old;
    const bool is_done = std::ranges::all_of(changes, [&](const auto& change) {
        return replace_constant(line, static_cast<std::size_t>(spot.column), change.first, change.second);
    });
    return is_done && !changes.empty() ? fix_with(evidence, {spot.place, line, old}) : Fix{};
}

Fix insert_text(const Evidence& evidence, const Spot& spot, const std::string& text) {
    const std::string old = evidence.source_line(spot.place);
    const auto at = static_cast<std::size_t>(spot.column);
    return at <= old.size() ? fix_with(evidence, {spot.place, std::string(old).insert(at, text), old}) : Fix{};
}

}  // namespace mlassay
