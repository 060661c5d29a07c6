#include "lsp/explanation.h"

#include <fmt/ranges.h>

#include <map>

#include "base/files.h"
#include "base/text.h"
#include "judge/kinds/table.h"
#include "judge/manual.h"
#include "model/edit.h"

namespace mlassay::lsp {
namespace {

constexpr std::size_t kLongestText = 1000;
constexpr std::size_t kLongestAnswer = 300;
constexpr std::size_t kMostOfEach = 4;
constexpr std::size_t kMostTriggers = 50;

/// Frameworks colour their messages.
std::string plain_lines(std::string text) {
    for (std::size_t at = 0; (at = text.find("\x1b[", at)) != std::string::npos;)
        text.erase(at, text.find_first_not_of("0123456789;", at + 2) - at + 1);
    std::vector<std::string> lines = split(abbreviate(trim(text), kLongestText), '\n');
    for (std::string& line : lines) line = printable(line);
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::vector<Explanation::Detail> details_of(const Json& finding) {
    std::vector<Explanation::Detail> details;
    const auto add = [&](const std::string& label, const std::string& text, bool is_code = false) {
        if (!text.empty()) details.push_back({printable(label), printable(abbreviate(text, kLongestText)), is_code});
    };
    add(member(finding, "shrunk") == true ? "smallest input" : "input", text_member(finding, "input"), true);
    const Json& answers = member(finding, "answers");
    for (std::size_t i = 0; i < std::min(answers.size(), kMostOfEach); ++i) {
        Json answer = answers[i].at("answer");
        if (answer.is_object()) answer.erase("fullTextAnnotation");  // its boxes would bury the words
        add(last_part(text_member(answers[i], "call")) + " answers", abbreviate(to_text(answer), kLongestAnswer), true);
    }
    const Json& given = member(finding, "given");
    for (std::size_t i = 0; i < std::min(given.size(), kMostOfEach); ++i)
        add(text_member(given[i], "subject") + " gives", text_member(given[i], "value"), true);
    for (const auto& [label, remark] : member(finding, "remarks").items()) add(label, remark.get<std::string>());
    add("depends on", fmt::format("{}", fmt::join(member_or<std::vector<std::string>>(finding, "matters", {}), ", ")));
    for (const Json& caller : member(finding, "callers")) {
        add("called from", fmt::format("{}:{} in {}", text_member(caller, "file"), member_or(caller, "line", 0),
                                       text_member(caller, "function")));
    }
    add("last output", split(trim(text_member(finding, "output")), '\n').back(), true);
    add("caveat", text_member(finding, "caveat"));
    add("replay", "mlassay replay " + text_member(finding, "id"), true);
    return details;
}

void collect_words(const Json& node, std::vector<std::string>& words) {
    for (const auto& [name, inner] : node.items()) {
        if (inner.is_structured()) collect_words(inner, words);
        if (inner.is_string() && is_one_of(ascii_lower(name), {"description", "name", "label", "transcript"}))
            words.push_back(inner);
    }
}

Trigger trigger_of(const Json& input, std::string verdict) {
    std::vector<std::string> words;
    const Json& answer = member(input, "answer");
    collect_words(answer, words);
    std::vector<std::string> credit{text_member(input, "source"), text_member(input, "licence")};
    // The user's own folder needs no credit.
    std::erase_if(credit, [](const std::string& part) { return part.empty() || part.starts_with('/'); });
    return {text_member(input, "name"),
            text_member(input, "file"),
            is_file(text_member(input, "file")) ? "" : text_member(input, "preview"),
            abbreviate(text_member(input, "text"), kLongestText),
            std::move(verdict),
            abbreviate(words.empty() ? to_text(answer) : fmt::format("{}", fmt::join(words, ", ")), kLongestAnswer),
            fmt::format("{}", fmt::join(credit, ", "))};
}

std::vector<Trigger> misjudged(const Json& inputs) {
    std::vector<Trigger> triggers;
    for (const bool is_meant : {true, false}) {
        for (const Json& input : inputs) {
            if (input.at("meant") == is_meant && input.at("taken") != is_meant)
                triggers.push_back(trigger_of(input, is_meant ? "missed" : "wrongly taken"));
        }
    }
    return triggers;
}

/// The positive and the negative texts that share the commonest outcome, in turns.
std::vector<Trigger> treated_alike(const Json& inputs) {
    const auto is_taken = [](const Json& input) { return input.at("taken") == true; };
    const bool usual =
        2 * static_cast<std::size_t>(std::count_if(inputs.begin(), inputs.end(), is_taken)) > inputs.size();
    std::map<std::string, int> counts;
    std::multimap<int, Trigger> by_turn;
    for (const Json& input : inputs) {
        const std::string feeling = text_member(input, "label");
        if (input.at("meant") == true && is_taken(input) == usual)
            by_turn.emplace(++counts[feeling], trigger_of(input, feeling));
    }
    std::vector<Trigger> triggers;
    triggers.reserve(by_turn.size());
    for (auto& [turn, trigger] : by_turn) triggers.push_back(std::move(trigger));
    return triggers;
}

std::vector<Trigger> triggers_of(const Json& finding, const Json& report) {
    const bool is_threshold = text_member(finding, "kind") == kPoorThreshold.name;
    std::vector<Trigger> triggers;
    int nearest_line = 0;
    for (const Json& target : report.at("targets")) {
        if (target.at("name") != finding.at("target")) continue;
        for (const Json& clause : member(target, "accuracy")) {
            if (clause.at("file") != finding.at("file")) continue;
            const int line = clause.at("line");
            const Json& recall = member(finding, "recall");
            if (!recall.is_null() && finding.at("line") == line && clause.at("recall") == recall && triggers.empty())
                triggers = misjudged(clause.at("inputs"));
            // A function's cuts are measured together, at the first of them.
            if (is_threshold && has(clause.at("subjects"), "positive") && line > nearest_line &&
                finding.at("line") >= line) {
                triggers = treated_alike(clause.at("inputs"));
                nearest_line = line;
            }
        }
    }
    triggers.resize(std::min(triggers.size(), kMostTriggers));
    return triggers;
}

std::string changed_lines(const Fix& fix) {
    std::vector<std::string> lines;
    for (const Edit& edit : fix.edits) {
        if (edit.replaced) lines.push_back("-" + *edit.replaced);
        lines.push_back("+" + edit.text);
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

/// For a finding without a fix, with each item on a line of its own.
std::string advice_for(const std::string& kind) {
    std::vector<std::string> items = manual_advice(kind);
    std::erase_if(items, [](const std::string& item) { return contains(item, "mlassay fix"); });
    return fmt::format("{}", fmt::join(items, "\n"));
}

}  // namespace

Explanation explain(const Json& finding, const Json& report) {
    const std::string kind = finding.at("kind");
    const std::string diff = changed_lines(read_fix(member(finding, "fix")));
    return {kind,
            printable(text_member(finding, "title")),
            plain_lines(text_member(finding, "message")),
            details_of(finding),
            triggers_of(finding, report),
            diff,
            diff.empty() ? replace_all(advice_for(kind), "replay ID", "replay " + text_member(finding, "id")) : ""};
}

}  // namespace mlassay::lsp
