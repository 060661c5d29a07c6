#include "ci/baseline_entry.h"

#include <charconv>

#include "base/json_text.h"
#include "base/text.h"
#include "model/made_up.h"
#include "subject/settings.h"

namespace mlassay {
namespace {

const TargetResult* target_named(const Results& results, const std::string& name) {
    const auto found = std::ranges::find(results.targets, name, &TargetResult::name);
    return found == results.targets.end() ? nullptr : &*found;
}

std::size_t option_of(const Results& results, const std::string& name) {
    return member_or<std::size_t>(results.identity, name, 0);
}

/// A case on a realistic input holds the user's data and real answers, which don't belong in a committed file.
bool is_made_up(const Json& stored_case) {
    const Json& answers = member(stored_case, "answers");
    const auto is_real = [](const Json& answer) { return text_member(answer, "call").starts_with("real."); };
    return stored_case.is_object() && std::none_of(answers.begin(), answers.end(), is_real);
}

template <typename Part>
bool have_same_callers(const CallPath& one, const CallPath& other, Part part) {
    return std::ranges::equal(std::span(one).first(one.size() - 1), std::span(other).first(other.size() - 1), {}, part,
                              part);
}

}  // namespace

bool BaselineEntry::is_one(const Json& json) {
    const auto is_text = [](const Json& field) { return field.is_string(); };
    return json.is_object() && json.contains("id") && std::all_of(json.begin(), json.end(), is_text);
}

BaselineEntry::BaselineEntry(const Finding& finding, const Results& results, const LinesOf& lines_of,
                             const BaselineEntry* earlier)
    : json_{{"id", finding.id},
            {"kind", finding.kind},
            {"severity", name_of(finding.severity)},
            {"target", finding.target},
            {"file", finding.frame.place.file},
            {"title", finding.title},
            {"evidence", is_one_of(finding.evidence, {"", "direct", "solved"}) ? "solved" : finding.evidence}} {
    // A short run may have found it only by a stored case, so the entry keeps the largest budget that it has seen.
    const auto keep_most = [&](const std::string& name) {
        json_[name] =
            std::to_string(std::max(option_of(results, "--" + name), earlier != nullptr ? earlier->count(name, 0) : 0));
    };
    keep_most("cases");
    if (json_.at("evidence") != "solved") keep_most("inputs");
    CallPath path = path_to(finding, lines_of);
    if (path.empty() && earlier != nullptr) path = earlier->path();
    if (finding.is_about_answers && !path.empty()) path.back().lead.clear();  // its cause may be any constant
    json_["path"] = to_text(store_path(path));
    if (is_made_up(finding.stored_case)) {
        json_["case"] = to_text(finding.stored_case);
    } else if (earlier != nullptr && earlier->json_.contains("case")) {
        json_["case"] = earlier->json_.at("case");  // a report that was merged has none
    }
}

bool BaselineEntry::is_in_helper() const {
    const std::string title = text_member(json_, "title");
    return std::ranges::none_of(split_words(title),
                                [&](const std::string& word) { return target() == file() + "::" + word; });
}

bool BaselineEntry::covers(const Finding& finding, const LinesOf& lines_of) const {
    // A note fails no run, so listing one was no decision to accept it as a warning or an error.
    if (finding.severity != Severity::note && member(json_, "severity") == "note") return false;
    if (stands_for_all_targets() || finding.is_about_answers) return true;
    if (finding.target != target()) return false;
    const CallPath known = path();
    const CallPath found = path_to(finding, lines_of);
    if (known.empty() || found.empty() || have_same_callers(known, found, &PathStep::line)) return true;
    // Other callers need not be new: the target may always have had two paths to the line, and a run shows just one.
    const PathNow now = find_again(known, lines_of);
    return now.is_rewritten ? have_same_callers(known, found, &PathStep::function) : !now.has_new_lead;
}

bool BaselineEntry::was_sought(const Results& results) const {
    const TargetResult* tested = target_named(results, target());
    const std::string evidence = text_member(json_, "evidence");
    return tested != nullptr && tested->status == Status::tested &&
           (evidence == "solved" || member(results.identity, "--answers") == evidence);
}

bool BaselineEntry::is_ruled_out(const Results& results, const LinesOf& lines_of) const {
    const TargetResult& tested = *target_named(results, target());
    const auto is_measured = [](const ClauseAccuracy& clause) { return clause.not_measured.empty(); };
    // A tested target has a reason only if its search fell short in some way.
    const bool was_thorough =
        tested.reason.empty() && option_of(results, "--cases") >= count("cases", Settings().cases) &&
        option_of(results, "--inputs") >= count("inputs", 0) &&
        (member(json_, "evidence") == "solved" || std::ranges::all_of(tested.accuracy, is_measured));
    if (!was_thorough) return false;
    const CallPath known = path();
    const PathNow now = find_again(known, lines_of);
    // Where the code is as it was, the search has only missed it.
    return now.is_rewritten ||
           (tested.branches.covered == tested.branches.total && (known.empty() || now.has_new_lead));
}

std::optional<StoredFinding> BaselineEntry::as_stored() const {
    Json stored_case = parse_shallow_json(text_member(json_, "case"));
    if (!stored_case.is_object()) return std::nullopt;
    Json answers = Json::array();
    for (const Json& answer : member(stored_case, "answers")) {
        const Json& call = member(answer, "call");
        if (call.is_string() && source_of_answer(call.get<std::string>()) == Field::Source::declared)
            answers.push_back(call);
    }
    const Json finding{{"title", member(json_, "title")}, {"answers", std::move(answers)}};
    return StoredFinding{id(), target(), {{"finding", finding}, {"path", store_path(path())}}, std::move(stored_case)};
}

CallPath BaselineEntry::path() const {
    const Json stored = parse_shallow_json(text_member(json_, "path"));
    return stored.is_array() ? restore_path(stored) : CallPath{};
}

std::size_t BaselineEntry::count(const std::string& key, std::size_t fallback) const {
    const std::string digits = text_member(json_, key);
    std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
    return fallback;
}

}  // namespace mlassay
