#include "report/shortfall.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {
namespace {

bool has_run(const TargetResult& target) { return target.status == Status::tested; }

/// Whether there are models or model calls that nobody has excluded, and none ran.
bool has_only_unrun_models(const Results& results) {
    if (!results.census) return false;
    const auto any = [&](auto is_so) {
        return std::ranges::any_of(results.census->models, is_so) || std::ranges::any_of(results.census->calls, is_so);
    };
    return !any(&Counted::ran) && any([](const Counted& one) { return !one.is_excluded; });
}

/// The required targets that did not run, and the named files and classes of which nothing did.
std::vector<std::string> required_and_not_run(const Results& results) {
    std::vector<std::string> names;
    std::set<std::string> answered_for;
    for (const TargetResult& target : results.targets) {
        if (target.is_required && !has_run(target)) names.push_back(target.name);
        if (target.is_required || has_run(target)) answered_for.insert(target.named_as);
    }
    // Another shard may have run the rest of it.
    if (results.shard.count > 1) return names;
    for (const TargetResult& target : results.targets) {
        if (target.was_expected && !target.named_as.empty() && answered_for.insert(target.named_as).second)
            names.push_back(target.named_as);
    }
    return names;
}

}  // namespace

bool is_unaffected(const Results& results) {
    const auto was_due = [](const TargetResult& target) {
        return target.was_expected || target.status != Status::skipped;
    };
    return results.identity.contains("--changed") && std::ranges::none_of(results.targets, was_due) &&
           !has_only_unrun_models(results);
}

bool is_accuracy_unmeasured(const Results& results) {
    bool has_clause = false;
    for (const TargetResult& target : results.targets) {
        for (const ClauseAccuracy& clause : target.accuracy) {
            if (clause.not_measured.empty()) return false;
            has_clause = true;
        }
    }
    return has_clause;
}

bool is_void(const Results& results) {
    return results.interrupted ||
           (std::ranges::none_of(results.targets, has_run) && !results.shard.is_idle && !is_unaffected(results));
}

std::string shortfall_of(const Results& results) {
    if (is_void(results)) return results.interrupted ? "the run was interrupted" : "nothing could be tested";
    if (const std::vector<std::string> names = required_and_not_run(results); !names.empty()) {
        return names.size() == 1
                   ? names[0] + " is annotated or named, and did not run"
                   : fmt::format("{} and {} more are annotated or named, and did not run", names[0], names.size() - 1);
    }
    // Only all the shards together can tell.
    if (results.shard.count == 1 && has_only_unrun_models(results)) return "no model or model call ran";
    return is_accuracy_unmeasured(results) ? "no clause's accuracy could be measured" : "";
}

}  // namespace mlassay
