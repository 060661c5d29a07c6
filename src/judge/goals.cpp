#include "judge/goals.h"

#include "base/text.h"

namespace mlassay {
namespace {

const Json& realistic(const ServiceCall& call) { return member(call.settings, "realistic"); }

std::string text_at(const Case& ran, const Site& site) {
    const Value& value = value_at(ran, site);
    if (const auto* choice = site.domain->as<Choice>()) {
        const Json& option = choice->options[value.index()].recipe;
        return option.is_string() ? option.get<std::string>() : "";
    }
    return std::holds_alternative<std::string>(value.atom) ? value.text() : "";
}

/// One can print or say it. A separator or a single letter is part of the code's parsing.
bool is_word(const std::string& text) {
    const auto is_letter = [](char32_t letter) { return letter > 0x7F || std::isalnum(static_cast<int>(letter)) != 0; };
    return std::ranges::count_if(decode_utf8(text), is_letter) > 1;
}

std::vector<std::string> words_of(const Json& comparison, const std::set<std::string>& compared) {
    std::vector<std::string> words;
    for (const Json& constant : member(comparison, "constants")) {
        if (constant.is_string()) words.push_back(constant);
    }
    // Of a list that is built as the program runs. Any other text may be an operand of `split` or `replace`.
    if (words.empty() && member(comparison, "test") == "contains") words.assign(compared.begin(), compared.end());
    std::erase_if(words, [](const std::string& word) { return !is_word(word); });
    return words;
}

}  // namespace

void Goals::observe(const Case& ran, const Trace& trace, const Study& study) {
    std::map<const ServiceCall*, std::set<int>> matched_lines;
    for (const Condition& condition : trace.conditions) {
        for (const std::string& input : condition.kind == "test" ? condition.inputs : std::vector<std::string>{}) {
            const std::optional<Site> site = find_input(ran, input);
            const ServiceCall* call = site ? catalogue_.call_named(ran.inputs[site->path[0]].call) : nullptr;
            if (call == nullptr || !has(member(realistic(*call), "fields"), site->name) ||
                index_.outline(condition.spot.place.file) == nullptr)
                continue;
            const auto [entry, is_new] = seen_.try_emplace(condition.spot);
            Goal& goal = entry->second.goal;
            if (is_new) {
                const Spot& spot = condition.spot;
                goal = {spot, call, text_member(realistic(*call), "task")};
                goal.comparison = study({{"op", "comparison"},
                                         {"path", (index_.root() / spot.place.file).string()},
                                         {"line", spot.place.line},
                                         {"column", spot.column}});
                goal.branch = branch_of(goal);
            }
            if (goal.call != call) break;
            std::set<int>& matched = matched_lines[call];
            goal.is_nested &= matched.size() > matched.count(condition.spot.place.line);
            if (condition.positive) matched.insert(condition.spot.place.line);
            learn(entry->second, ran, trace, condition, *site);
            break;
        }
    }
}

void Goals::learn(Seen& seen, const Case& ran, const Trace& trace, const Condition& condition, const Site& site) const {
    Goal& goal = seen.goal;
    const std::string value = text_at(ran, site);
    if (condition.positive && condition.inputs.size() == 1) seen.matches.insert(value);
    goal.is_on_text |= condition.is_on_text;
    seen.compared.insert(condition.texts.begin(), condition.texts.end());
    if (goal.task == "emotions") {
        goal.subjects = {replace_all(site.name, "Likelihood", "")};
        if (is_one_of(value, {"VERY_LIKELY", "VERY_UNLIKELY"}))
            seen.agreement += (value == "VERY_LIKELY") == condition.positive ? 1 : -1;
    }
    const int merit = (goal.branch && has(trace.hits, *goal.branch) ? 4 : 0) + (condition.positive ? 2 : 0) +
                      (trace.ending == Ending::returned ? 1 : 0);
    if (merit > seen.merit || (merit == seen.merit && ran.inputs.size() < goal.base.inputs.size())) {
        seen.merit = merit;
        goal.base = ran;
    }
}

std::optional<Probe> Goals::branch_of(const Goal& goal) const {
    const Json& branch = member(goal.comparison, "branch");
    const std::string& file = goal.spot.place.file;
    for (const auto& [number, place] : index_.outline(file)->branch_places) {
        if (member(branch, "line") == place.lines.first && member(branch, "outcome") == place.outcome)
            return Probe{file, number};
    }
    return std::nullopt;
}

std::vector<Goal> Goals::all() const {
    std::vector<Goal> goals;
    for (const auto& [spot, seen] : seen_) {
        Goal goal = seen.goal;
        if (!goal.comparison.contains("negated")) continue;  // a comparison that `max` or `sorted` made
        if (goal.task == "emotions") {
            goal.is_inverted = seen.agreement < 0;
            if (goal.is_inverted) goal.branch.reset();
            if (seen.agreement == 0) continue;
        } else if (is_one_of(goal.task, {"entities", "topics"})) {
            goal.subjects.assign(seen.matches.begin(), seen.matches.end());
            std::erase_if(goal.subjects,
                          [](const std::string& type) { return is_one_of(type, {"", "OTHER", "UNKNOWN"}); });
        } else if (goal.task == "sentiment") {
            goal.subjects = {"positive", "negative", "neutral"};
        } else {
            goal.subjects = words_of(goal.comparison, seen.compared);
        }
        if (!goal.subjects.empty()) goals.push_back(std::move(goal));
    }
    return goals;
}

}  // namespace mlassay
