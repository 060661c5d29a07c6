#include "report/tested_share.h"

#include <fmt/ranges.h>

#include <unordered_map>

#include "base/text.h"

namespace mlassay {
namespace {

Json share_of(const std::vector<Counted>& all) {
    return {{"ran", std::ranges::count(all, true, &Counted::ran)}, {"total", all.size()}};
}

std::string reason_for(const Counted& counted, bool is_model, const TargetResult* target, const Results& results) {
    if (counted.is_excluded) return "it is marked `exclude`";
    const bool is_left_out = target != nullptr && (target->status == Status::blocked || target->time_ran_out);
    if (!counted.stop.empty() && !is_left_out) return counted.stop;
    if (!counted.library.empty()) return "mlassay has no answers for " + counted.library;
    if (target != nullptr && target->status != Status::tested) return target->reason;
    if (target == nullptr && results.shard.count > 1) return "this shard did not run it";
    if (!is_model) {
        const bool says_more = target != nullptr && !target->reason.empty();
        return "no case got as far as this call" + (says_more ? ": " + target->reason : "");
    }
    return target != nullptr ? "no call of it returned"
                             : "it has no code of its own for a call, and no call of it returned in another target";
}

}  // namespace

std::string share_that_ran(const Results& results) {
    if (!results.census) return "";
    const auto& [models, calls] = *results.census;
    if (models.empty() && calls.empty()) return "";
    return fmt::format("{} of {} models and {} of {} model calls", std::ranges::count(models, true, &Counted::ran),
                       models.size(), std::ranges::count(calls, true, &Counted::ran), calls.size());
}

Json reach_of(const Results& results) {
    if (!results.census) return {};
    return {{"models", share_of(results.census->models)}, {"calls", share_of(results.census->calls)}};
}

std::vector<Omission> omissions_of(const Results& results) {
    std::unordered_map<std::string_view, const TargetResult*> targets;
    for (const TargetResult& target : results.targets) targets[target.name] = &target;
    std::vector<Omission> omissions;
    std::set<std::string_view> named;
    const auto add = [&](const std::vector<Counted>& all, bool is_model) {
        for (const Counted& one : all) {
            if (one.ran) continue;
            omissions.push_back({one.name, one.place, reason_for(one, is_model, targets[one.target], results)});
            if (is_model || one.name == one.target) named.insert(one.target);
        }
    };
    if (results.census) add(results.census->models, true), add(results.census->calls, false);
    for (const TargetResult& target : results.targets) {
        if (target.is_required && target.status != Status::tested && !named.contains(target.name))
            omissions.push_back({target.name, target.place, target.reason});
    }
    return omissions;
}

std::string omitted_names(const Results& results) {
    constexpr std::size_t kMostNames = 8;
    const std::vector<Omission> omissions = omissions_of(results);
    if (omissions.empty()) return "";
    std::vector<std::string> names;
    for (const Omission& one : std::span(omissions).first(std::min(omissions.size(), kMostNames)))
        names.push_back(printable(one.name));
    const std::size_t more = omissions.size() - names.size();
    return fmt::format("not run: {}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string time_remark(const Results& results) {
    std::size_t left_out = 0;
    std::size_t cut_short = 0;
    for (const TargetResult& target : results.targets) {
        if (target.time_ran_out) ++(target.status == Status::tested ? cut_short : left_out);
    }
    std::vector<std::string> parts;
    if (left_out > 0) parts.push_back("left out " + count_of(left_out, "target"));
    if (cut_short > 0) parts.push_back("cut short " + count_of(cut_short, "target"));
    return parts.empty() ? "" : fmt::format("The time ran out: --time {}.", fmt::join(parts, " and "));
}

}  // namespace mlassay
