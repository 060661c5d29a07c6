#include "judge/goals.h"

#include "base/text.h"
#include "model/protocol.h"
#include "services/chat/chat_reply.h"
#include "services/real_answer.h"

namespace mlassay {
namespace {

const Json& realistic(const ServiceCall& call) { return member(call.settings, "realistic"); }

/// Whether it says what the input means.
bool is_meaning(const ServiceCall& call, const Site& site) {
    if (realistic(call).is_null()) return false;
    if (!call.is_language_model())
        return has(realistic(call).at("fields"), site.name) || has(member(realistic(call), "scores"), site.name);
    return site.path.size() > 1 && is_said_by_model(call.answers->as<Record>()->fields[site.path[1]].name);
}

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

/// The broadest category on the path that still has the clause's text: "/Sports" of "/Sports/Team Sports".
std::string broadest_category(const std::string& path, const Json& comparison) {
    const std::vector<std::string> words = words_of(comparison, {});
    for (std::size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
        const std::string above = ascii_lower(path.substr(0, end));
        if (std::ranges::any_of(words, [&](const std::string& word) { return contains(above, ascii_lower(word)); }))
            return path.substr(0, end);
    }
    return path;
}

void collect_texts(const Json& node, const Json& fields, std::vector<std::string>& texts) {
    for (const auto& [name, inner] : node.items()) {
        if (inner.is_structured()) collect_texts(inner, fields, texts);
        if (inner.is_string() && has(fields, name) && !has(texts, inner.get<std::string>())) texts.push_back(inner);
    }
}

}  // namespace

bool Goal::is_tested_in(const Condition& condition) const {
    if (condition.kind != "test" || condition.spot != matched_at.value_or(spot)) return false;
    return !matched_at || (!condition.texts.empty() && has(comparison.at("constants"), condition.texts[0]));
}

std::vector<std::string> Goal::meanings_in(const Json& answer) const {
    std::vector<std::string> texts;
    collect_texts(
        answer, task == "emotions" ? Json::array({subjects[0] + "Likelihood"}) : realistic(*call).at("fields"), texts);
    // A page's text comes again by word and by letter.
    if (task == "printed_text" && !texts.empty()) return {std::ranges::max(texts, {}, &std::string::size)};
    return texts;
}

void Goals::observe(const Case& ran, const Trace& trace, const Study& study) {
    std::map<const ServiceCall*, std::set<int>> matched_lines;
    for (const Condition& condition : trace.conditions) {
        for (const std::string& input : condition.kind == "test" ? condition.inputs : std::vector<std::string>{}) {
            const std::optional<Site> site = find_input(ran, input);
            const ServiceCall* call = site ? catalogue_.call_named(ran.inputs[site->path[0]].call) : nullptr;
            if (call == nullptr || !is_meaning(*call, *site) || index_.outline(condition.spot.place.file) == nullptr)
                continue;
            Seen* seen = clause_of(condition, *call, study);
            if (seen == nullptr || !seen->goal.is_about(*call)) break;
            const int line = seen->goal.spot.place.line;
            std::set<int>& matched = matched_lines[call];
            seen->goal.is_nested &= matched.size() > matched.count(line);
            if (condition.positive != (member(seen->goal.comparison, "inverted") == true)) matched.insert(line);
            learn(*seen, ran, trace, condition, *site);
            break;
        }
    }
}

Goals::Seen* Goals::clause_of(const Condition& condition, const ServiceCall& call, const Study& study) {
    const Spot& spot = condition.spot;
    if (!comparisons_.contains(spot)) {
        comparisons_[spot] =
            study(as_message(ComparisonRequest{index_.root() / spot.place.file, spot.place.line, spot.column}));
    }
    const auto entry_for = [&](Goal goal) {
        goal.branch = branch_of(goal);
        goal.is_inverted = member(goal.comparison, "inverted") == true;
        return &seen_.try_emplace(goal.spot, Seen{goal}).first->second;
    };
    Goal goal{spot, &call, text_member(realistic(call), "task"), {}, comparisons_.at(spot)};
    if (!goal.comparison.contains("cases")) return entry_for(std::move(goal));
    goal.matched_at = spot;
    for (const Json& one : comparisons_.at(spot).at("cases")) {
        goal.comparison = one;
        goal.spot = {{spot.place.file, one.at("line")}, one.at("column")};
        if (goal.is_tested_in(condition)) return entry_for(goal);
    }
    return nullptr;
}

void Goals::learn(Seen& seen, const Case& ran, const Trace& trace, const Condition& condition, const Site& site) const {
    Goal& goal = seen.goal;
    const std::string value = text_at(ran, site);
    if (condition.positive && condition.inputs.size() == 1)
        seen.matches.insert(goal.task == "topics" ? broadest_category(value, goal.comparison) : value);
    goal.is_on_text |= condition.is_on_text;
    if (condition.letter_case.size() == 1) goal.letter_case = condition.letter_case[0];
    seen.compared.insert(condition.texts.begin(), condition.texts.end());
    if (goal.task == "emotions") {
        goal.subjects = {replace_all(site.name, "Likelihood", "")};
        if (is_one_of(value, {"VERY_LIKELY", "VERY_UNLIKELY"}))
            seen.agreement += (value == "VERY_LIKELY") == condition.positive ? 1 : -1;
        if (condition.subject && condition.expression && is_one_of(condition.expression->op, {"lt", "le", "gt", "ge"}))
            seen.ranks[condition.positive] = *condition.subject;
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
            const double agreement =
                seen.ranks.size() == 2 ? seen.ranks.at(true) - seen.ranks.at(false) : seen.agreement;
            goal.is_inverted = agreement < 0;
            if (goal.is_inverted) goal.branch.reset();
            if (agreement == 0) continue;
        } else if (is_one_of(goal.task, {"entities", "topics"})) {
            goal.subjects.assign(seen.matches.begin(), seen.matches.end());
            std::erase_if(goal.subjects,
                          [](const std::string& type) { return is_one_of(type, {"", "OTHER", "UNKNOWN"}); });
        } else if (goal.task == "text_classes" && !runs_locally(*goal.call) &&
                   is_one_of(text_member(goal.comparison, "test"), {"<", "<=", ">", ">="})) {
            goal.task = "own_scores";
            goal.subjects = {"positive", "negative"};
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
