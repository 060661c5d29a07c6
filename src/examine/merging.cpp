#include "examine/merging.h"

#include <algorithm>

#include "base/text.h"

namespace mlassay {
namespace {

void add_coverage(const TargetOutcome& outcome, std::vector<Branch>& coverage) {
    for (const Probe& probe : outcome.branches) {
        const auto missed = outcome.uncovered.find(probe);
        const UncoveredBranch facts =
            missed == outcome.uncovered.end() ? UncoveredBranch{{probe.file, 0}, "", ""} : missed->second;
        coverage.push_back({facts.place, probe.number, facts.outcome, outcome.covered.contains(probe), facts.reason,
                            outcome.result.name});
    }
}

}  // namespace

void add_distinct(std::vector<Finding>& distinct, Finding finding) {
    const auto rank = [](const Finding& one) {
        return std::pair(one.severity, one.target != one.frame.place.file + "::" + one.frame.function);
    };
    const auto known = std::ranges::find(distinct, finding.id, &Finding::id);
    if (known == distinct.end()) {
        distinct.push_back(std::move(finding));
        return;
    }
    if (rank(finding) < rank(*known)) std::swap(finding, *known);
    std::vector<Finding> others = std::exchange(finding.others, {});
    others.push_back(std::move(finding));
    for (Finding& other : others) {
        if (other.target != known->target && std::ranges::count(known->others, other.target, &Finding::target) == 0)
            known->others.push_back(std::move(other));
    }
    std::ranges::sort(known->others, {}, &Finding::target);
}

void merge_outcomes(std::vector<TargetOutcome> outcomes, Results& results) {
    for (TargetOutcome& outcome : outcomes) {
        if (outcome.result.status == Status::tested) add_coverage(outcome, results.coverage);
        results.targets.push_back(std::move(outcome.result));
        for (Finding& finding : outcome.findings) add_distinct(results.findings, std::move(finding));
        for (Finding& failure : outcome.flaky) add_distinct(results.flaky, std::move(failure));
        for (const Problem& problem : outcome.problems) {
            if (!has(results.problems, problem)) results.problems.push_back(problem);
        }
    }
    if (std::ranges::any_of(outcomes, &TargetOutcome::lacked_solver)) {
        results.notes.emplace_back(
            "there is no `z3` beside mlassay or on the path, so no arithmetic was solved: pip install z3-solver");
    }
    settle(results);
}

void settle(Results& results) {
    std::map<Probe, Branch> branches;
    for (const Branch& branch : results.coverage)
        branches.try_emplace({branch.place.file, branch.number}, branch).first->second.is_covered |= branch.is_covered;
    results.coverage.clear();
    results.uncovered.clear();
    for (const auto& [probe, branch] : branches) {
        results.coverage.push_back(branch);
        if (!branch.is_covered) results.uncovered.push_back({branch.place, branch.outcome, branch.reason});
    }
    results.branches = {branches.size() - results.uncovered.size(), branches.size()};
    std::ranges::stable_sort(results.uncovered, {}, &UncoveredBranch::place);

    for (const std::vector<Finding>* confirmed : {&results.findings, &results.ignored, &results.baselined}) {
        std::erase_if(results.flaky, [&](const Finding& failure) {
            return std::ranges::find(*confirmed, failure.id, &Finding::id) != confirmed->end();
        });
    }
    for (std::vector<Finding>* list : {&results.findings, &results.ignored, &results.baselined}) {
        std::ranges::sort(*list, {}, [](const Finding& finding) {
            const int column = finding.is_about_answers ? finding.frame.column : 0;
            // What a rare answer does to a script must not bury what an everyday one does.
            const bool is_aside = finding.rarity != Rarity::everyday && finding.target.ends_with("::<module>");
            return std::tuple(finding.rarity, is_aside, finding.frame.place, finding.is_about_answers,
                              finding.severity == Severity::note, column, finding.id);
        });
    }
}

}  // namespace mlassay
