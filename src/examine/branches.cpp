#include "examine/branches.h"

#include "judge/kinds/table.h"

namespace mlassay {
namespace {

const BranchPlace& place_of_branch(const Outlines& outlines, const Probe& probe) {
    return outlines(probe.file)->branch_places.at(probe.number);
}

std::string reason_for(const Outlines& outlines, const Concolic& concolic, const TargetOutcome& outcome,
                       const Probe& probe) {
    const LineRange lines = place_of_branch(outlines, probe).lines;
    const auto is_in_condition = [&](const Finding& finding) {
        return finding.frame.place.file == probe.file && lines.holds(finding.frame.place.line);
    };
    if (const auto finding = std::ranges::find_if(outcome.findings, is_in_condition);
        finding != outcome.findings.end()) {
        return "see the " + finding->kind + " there";
    }
    const bool was_reached = std::ranges::any_of(outcome.covered, [&](const Probe& other) {
        return other.file == probe.file && place_of_branch(outlines, other).lines.first == lines.first;
    });
    const Function* holder = outlines(probe.file)->function_at(lines.first);
    const auto hides_it = [&](const Finding& finding) {
        const auto is_before = [&](const Frame& frame) {
            return frame.place.file == probe.file && holder->lines.holds(frame.place.line) &&
                   frame.place.line < lines.first;
        };
        return finding.kind == kCrash.name &&
               (is_before(finding.frame) || std::ranges::any_of(finding.callers, is_before));
    };
    if (!was_reached) {
        const auto crash =
            holder != nullptr ? std::ranges::find_if(outcome.findings, hides_it) : outcome.findings.end();
        return crash == outcome.findings.end()
                   ? "no case got this far"
                   : "no case got this far, and the crash at " + crash->frame.place.text() + " may hide it";
    }
    switch (concolic.effort(probe.file, lines.first, lines.last)) {
        case Effort::untracked: return "drawing did not reach it, and mlassay could follow no input into its condition";
        case Effort::impossible: return "the solver showed that no input can, on the paths that it tried";
        case Effort::failed: return "the solver found no input for it";
        default: return "the cases ran out, or it needs several things at once: more --cases may reach it";
    }
}

}  // namespace

void count_branches(const Outlines& outlines, const Target& target, const std::set<Probe>& hits,
                    TargetOutcome& outcome) {
    outcome.branches = target.branches;
    for (const Probe& hit : hits) {
        const Outline* outline = outlines(hit.file);
        if (outline == nullptr) continue;
        for (const Function& function : outline->functions) {
            const bool is_other_module = function.name == kModuleBody && !target.branches.contains(hit);
            if (is_other_module || !std::ranges::binary_search(function.branches, hit.number)) continue;
            for (const int number : function.branches) outcome.branches.insert({hit.file, number});
            outcome.covered.insert(hit);
        }
    }
    outcome.result.branches = {outcome.covered.size(), outcome.branches.size()};
    for (const Probe& branch : outcome.branches) {
        const BranchPlace& place = place_of_branch(outlines, branch);
        if (!outcome.covered.contains(branch))
            outcome.uncovered[branch] = {{branch.file, place.lines.first}, place.outcome, ""};
    }
}

void explain_uncovered(const Outlines& outlines, const Concolic& concolic, TargetOutcome& outcome) {
    for (auto& [probe, branch] : outcome.uncovered) {
        branch.reason = reason_for(outlines, concolic, outcome, probe);
        outcome.result.uncovered.push_back(branch);
    }
}

}  // namespace mlassay
