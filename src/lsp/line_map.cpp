// A patience diff: lines that occur once in both versions pin them together, and what lies between is matched likewise.

#include "lsp/line_map.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "base/text.h"

namespace mlassay::lsp {
namespace {

using Lines = std::vector<std::string>;
using Pin = std::pair<std::size_t, std::size_t>;  // a line's number before and after

/// The lines that are still to be matched.
struct Gap {
    Pin start;
    Pin end;
};

Lines lines_of(const SourceText& text, bool only_ascii) {
    Lines lines(text.line_count());
    for (std::size_t number = 0; number < lines.size(); ++number) {
        std::string& line = lines[number] = text.line(number);
        // Editors trim the ends on saving, which moves nothing.
        line.erase(line.find_last_not_of(" \t") + 1);
        if (only_ascii) std::erase_if(line, [](unsigned char byte) { return byte > '~'; });
    }
    return lines;
}

/// In the order of `before`.
std::vector<Pin> unique_lines(const Lines& before, const Lines& after, const Gap& gap) {
    struct Seen {
        int before = 0;
        int after = 0;
        std::size_t number_after = 0;
    };
    std::unordered_map<std::string_view, Seen> seen;
    for (std::size_t number = gap.start.first; number < gap.end.first; ++number) ++seen[before[number]].before;
    for (std::size_t number = gap.start.second; number < gap.end.second; ++number) {
        Seen& line = seen[after[number]];
        ++line.after;
        line.number_after = number;
    }
    std::vector<Pin> pins;
    for (std::size_t number = gap.start.first; number < gap.end.first; ++number) {
        const Seen& line = seen[before[number]];
        if (line.before == 1 && line.after == 1 && !before[number].empty())
            pins.emplace_back(number, line.number_after);
    }
    return pins;
}

/// The most of them that keep their order, the last first.
std::vector<Pin> longest_chain(const std::vector<Pin>& pins) {
    std::vector<std::size_t> ends;  // of the best chain of each length
    std::vector<std::size_t> previous(pins.size());
    for (std::size_t i = 0; i < pins.size(); ++i) {
        const auto end =
            std::ranges::lower_bound(ends, pins[i].second, {}, [&](std::size_t one) { return pins[one].second; });
        if (end != ends.begin()) previous[i] = *(end - 1);
        (end == ends.end() ? ends.emplace_back() : *end) = i;
    }
    std::vector<Pin> chain;
    for (std::size_t i = ends.empty() ? 0 : ends.back(); chain.size() < ends.size(); i = previous[i])
        chain.push_back(pins[i]);
    return chain;
}

std::size_t indentation_of(const std::string& line) { return line.find_first_not_of(" \t"); }

/// For each line, the nearest above it that is indented less, which in Python is the statement that holds it.
LineMap holders_of(const Lines& lines) {
    LineMap holders(lines.size());
    std::vector<std::size_t> open;
    for (std::size_t number = 0; number < lines.size(); ++number) {
        if (lines[number].empty() || trim(lines[number]).starts_with('#')) continue;
        while (!open.empty() && indentation_of(lines[open.back()]) >= indentation_of(lines[number])) open.pop_back();
        if (!open.empty()) holders[number] = open.back();
        open.push_back(number);
    }
    return holders;
}

/// A line may have been matched with its twin in another function. That shows where its holder is known to
/// be elsewhere, or where its new holder was another's.
void drop_strays(const Lines& before, const Lines& after, LineMap& map) {
    const LineMap held_before = holders_of(before);
    const LineMap held_after = holders_of(after);
    std::vector<bool> is_old(after.size());
    for (const std::optional<std::size_t>& number : map) {
        if (number) is_old[*number] = true;
    }
    for (std::size_t number = 0; number < map.size(); ++number) {
        if (!map[number] || !held_before[number] || !held_after[*map[number]]) continue;
        const std::optional<std::size_t> expected = map[*held_before[number]];
        const std::size_t holder = *held_after[*map[number]];
        if (expected ? *expected != holder : is_old[holder]) map[number].reset();
    }
}

}  // namespace

LineMap map_lines(const SourceText& before_text, const SourceText& after_text) {
    const bool only_ascii = before_text.was_utf8() != after_text.was_utf8();
    const Lines before = lines_of(before_text, only_ascii);
    const Lines after = lines_of(after_text, only_ascii);
    LineMap map(before.size());
    std::vector<Gap> gaps{{{0, 0}, {before.size(), after.size()}}};
    while (!gaps.empty()) {
        Gap gap = gaps.back();
        gaps.pop_back();
        const std::vector<Pin> chain = longest_chain(unique_lines(before, after, gap));
        for (const Pin& pin : chain) {
            map[pin.first] = pin.second;
            gaps.push_back({{pin.first + 1, pin.second + 1}, gap.end});
            gap.end = pin;
        }
        if (!chain.empty()) {
            gaps.push_back(gap);
            continue;
        }
        // From the top first, since a line belongs to the `def` above it.
        auto& [start, end] = gap;
        const auto is_open = [&gap] { return gap.start.first < gap.end.first && gap.start.second < gap.end.second; };
        while (is_open() && before[start.first] == after[start.second]) map[start.first++] = start.second++;
        while (is_open() && before[end.first - 1] == after[end.second - 1]) map[--end.first] = --end.second;
    }
    drop_strays(before, after, map);
    return map;
}

}  // namespace mlassay::lsp
