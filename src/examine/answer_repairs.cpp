#include "examine/answer_repairs.h"

#include <fmt/format.h>

#include <cctype>

#include "base/text.h"

namespace mlassay {
namespace {

bool is_of_name(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// Of the chain of names, calls and subscripts that ends at `end`.
std::size_t start_of_chain(const std::string& line, std::size_t end) {
    int depth = 0;
    for (; end > 0; --end) {
        const char letter = line[end - 1];
        if (depth == 0 && !is_of_name(letter) && !contains(".)]", std::string(1, letter))) break;
        if (letter == ')' || letter == ']') ++depth;
        if (letter == '(' || letter == '[') --depth;
    }
    return end;
}

/// Puts `form` in the place of each chain that ends in `ending`, with the part before that for its `{0}`.
void add_rewrites(std::vector<Repair>& repairs, const Place& place, const std::string& line, std::string_view ending,
                  std::string_view form) {
    std::string changed = line;
    for (std::size_t at = line.rfind(ending); at != std::string::npos && at > 0; at = changed.rfind(ending, at - 1)) {
        const std::size_t start = start_of_chain(changed, at);
        const std::size_t end = at + ending.size();
        if (start == at || !is_of_name(changed[start]) || (end < changed.size() && is_of_name(changed[end]))) continue;
        std::string text = replace_all(std::string(form), "{0}", changed.substr(start, at - start));
        const bool is_whole_value = end == changed.size() && changed.substr(0, start).ends_with("= ");
        if (is_whole_value && text.starts_with('(')) text = text.substr(1, text.size() - 2);
        changed.replace(start, end - start, text);
        at = std::max<std::size_t>(start, 1);
    }
    if (changed != line) repairs.push_back({place, changed});
}

/// REST leaves out a number that is zero.
void add_zero_defaults(std::vector<Repair>& repairs, const Place& place, const std::string& line) {
    std::string changed = line;
    for (const std::string key : {"'x'", "'y'", "\"x\"", "\"y\""})
        changed = replace_all(changed, fmt::format("[{}]", key), fmt::format(".get({}, 0)", key));
    if (changed != line) repairs.push_back({place, changed});
}

void add_chunk_guard(std::vector<Repair>& repairs, const Evidence& evidence, const Place& place) {
    const std::string line = evidence.source_line(place);
    const std::size_t at = line.find(".choices[0]");
    if (at == std::string::npos) return;
    const std::size_t start = start_of_chain(line, at);
    const std::string indent = line.substr(0, line.find_first_not_of(" \t"));
    repairs.push_back({{place.file, place.line - 1},
                       fmt::format("{}if not {}.choices: continue", indent, line.substr(start, at - start)),
                       true});
}

}  // namespace

std::vector<Repair> repairs_for_answer(const Evidence& evidence, const Finding& finding) {
    std::vector<Repair> repairs;
    if (finding.answers.empty() || evidence.trace.frames.empty()) return repairs;
    const Place place = evidence.trace.last_place();
    const std::string line = evidence.source_line(place);
    if (finding.exception == "KeyError") add_zero_defaults(repairs, place, line);
    if (finding.exception == "IndexError") add_chunk_guard(repairs, evidence, place);
    add_rewrites(repairs, place, line, ".content[0].text",
                 R"("".join(block.text for block in {0}.content if block.type == "text"))");
    const Function* function = evidence.trace.involves_none ? evidence.function_of(place) : nullptr;
    for (int number = place.line; function != nullptr && number > function->lines.first; --number) {
        const Place earlier{place.file, number};
        for (const std::string field : {".content", ".text"})
            add_rewrites(repairs, earlier, evidence.source_line(earlier), field, "({0}" + field + " or \"\")");
        add_rewrites(repairs, earlier, evidence.source_line(earlier), ".tool_calls", "({0}.tool_calls or [])");
    }
    return repairs;
}

}  // namespace mlassay
