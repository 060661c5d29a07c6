#include "store/call_path.h"

#include <fmt/ranges.h>

#include "base/python_text.h"
#include "base/sha256.h"
#include "base/text.h"

namespace mlassay {
namespace {

std::string short_digest(std::string_view text) {
    constexpr std::size_t kDigits = 8;
    return sha256(text).substr(0, kDigits);
}

std::string digest_of_line(const std::string& line) {
    return short_digest(encode_utf8(decode_utf8(without_comment(line))));
}

/// With blanks in place of comments and texts: a new wording of a prompt is no new code.
std::vector<std::string> bare_code(const std::vector<std::string>& lines) {
    std::string source = fmt::format("{}", fmt::join(lines, "\n"));
    for (const PythonToken& token : python_tokens(source)) {
        if (token.kind != PythonToken::Kind::comment && token.kind != PythonToken::Kind::string) continue;
        for (std::size_t at = token.start; at < token.end; ++at) source[at] = source[at] == '\n' ? '\n' : ' ';
    }
    return split(source, '\n');
}

/// Empty unless the line starts a function or class.
std::string name_defined_by(std::string_view code) {
    const std::vector<std::string> words = split_words(code.substr(0, code.find_first_of("([:")));
    return words.size() > 1 && is_one_of(words[words.size() - 2], {"def", "class"}) ? words.back() : "";
}

PathStep step_at(const std::string& file, const std::vector<std::string>& lines, const std::vector<std::string>& code,
                 std::size_t at) {
    constexpr std::string_view kBlanks = " \t\f";
    std::string function;
    std::size_t start = 0;
    std::size_t depth = lines[at].find_first_not_of(kBlanks);
    for (std::size_t above = at; above-- > 0;) {
        const std::size_t indentation = code[above].find_first_not_of(kBlanks);
        // A signature of several lines may end at its function's own indentation.
        if (indentation >= depth || code[above][indentation] == ')') continue;
        depth = indentation;
        const std::string name = name_defined_by(code[above]);
        if (name.empty()) continue;
        if (function.empty()) start = above;
        function.insert(0, function.empty() ? name : name + ".");
    }
    std::string lead;
    for (std::size_t before = start; before < at; ++before) lead += code[before];
    std::erase_if(lead, [&](char letter) { return kBlanks.find(letter) != std::string_view::npos; });
    return {file, function.empty() ? "<module>" : encode_utf8(decode_utf8(function)), digest_of_line(lines[at]),
            short_digest(lead)};
}

/// Of several equal lines in the function, the one with the same code before it.
std::optional<std::pair<Place, PathStep>> find_step(const PathStep& step, const std::vector<std::string>& lines) {
    const std::vector<std::string> code = bare_code(lines);
    std::optional<std::pair<Place, PathStep>> found;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (digest_of_line(lines[at]) != step.line) continue;
        PathStep now = step_at(step.file, lines, code, at);
        if ((step.function.empty() || now.function == step.function) && (!found || now.lead == step.lead))
            found.emplace(Place{step.file, static_cast<int>(at) + 1}, std::move(now));
    }
    return found;
}

}  // namespace

CallPath path_to(const Finding& finding, const LinesOf& lines_of) {
    std::vector<Frame> frames(finding.callers.rbegin(), finding.callers.rend());
    frames.push_back(finding.frame);
    CallPath path;
    for (const Frame& frame : frames) {
        const std::optional<std::vector<std::string>> lines = lines_of(frame.place.file);
        const auto at = static_cast<std::size_t>(frame.place.line - 1);
        if (!lines || at >= lines->size()) return {};
        path.push_back(step_at(frame.place.file, *lines, bare_code(*lines), at));
    }
    return path;
}

CallPath path_of_line(const std::string& file, const std::string& source_line) {
    return {{file, "", digest_of_line(source_line), ""}};
}

Json store_path(const CallPath& path) {
    Json stored = Json::array();
    for (const PathStep& step : path) stored.push_back(Json::array({step.file, step.function, step.line, step.lead}));
    return stored;
}

CallPath restore_path(const Json& stored) {
    CallPath path;
    try {
        for (const Json& step : stored) path.push_back({step.at(0), step.at(1), step.at(2), step.at(3)});
    } catch (const Json::exception&) {
        return {};
    }
    return path;
}

PathNow find_again(const CallPath& path, const LinesOf& lines_of) {
    PathNow now;
    for (const PathStep& step : path) {
        const std::optional<std::vector<std::string>> lines = lines_of(step.file);
        if (!lines) return {};
        const auto found = find_step(step, *lines);
        now.is_rewritten = !found;
        if (!found) break;
        now.end = found->first;
        now.has_new_lead |= found->second.lead != step.lead;
    }
    return now;
}

}  // namespace mlassay
