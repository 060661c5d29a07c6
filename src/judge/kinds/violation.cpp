#include <fmt/format.h>

#include "judge/assess.h"
#include "judge/checks.h"
#include "judge/kinds.h"
#include "judge/project_use.h"

namespace mlassay {
namespace {

Finding failure_under_variation(const Evidence& evidence, const Violation& violation) {
    const bool crashes = !violation.exception.empty();
    Finding finding = start_finding(evidence, crashes ? kCrash : kNonFinite, {violation.place, violation.function},
                                    crashes ? violation.check : "", Pin::line);
    finding.exception = violation.exception;
    finding.title = fmt::format("{} in {}", crashes ? violation.exception : violation.subject, finding.frame.function);
    finding.message = violation.message;
    finding.remarks = violation.runs;
    name_variation(finding, violation.variation, violation.way, evidence);
    return finding;
}

}  // namespace

void name_variation(Finding& finding, std::string_view variation, std::string_view way, const Evidence& evidence) {
    finding.title += fmt::format(", {}", variation);
    assess(finding, {Doubt::inferred_value});
    if (way.empty()) return;
    if (const std::optional<Place> shown = where_run_that_way(evidence.words(), evidence.target.module.file, way)) {
        finding.remarks.emplace_back("the project runs that way at", shown->text());
    } else {
        assess(finding, {Doubt::not_run_that_way});
    }
}

std::optional<Finding> violation_finding(const Evidence& evidence, const Violation& violation) {
    const Check* check = check_named(violation.check);
    if (check == nullptr) return std::nullopt;
    if (!violation.variation.empty()) return failure_under_variation(evidence, violation);
    if (!violation.owner.empty() &&
        may_be_used_elsewhere(evidence.words(), violation.place.file, violation.owner, violation.subject))
        return std::nullopt;
    Finding finding = start_finding(evidence, kind_named(check->name), {violation.place, violation.function},
                                    violation.subject, Pin::line);
    finding.title = fmt::format("{} in {}", check->wording, finding.frame.function);
    finding.message = violation.message;
    finding.remarks = violation.runs;
    if (violation.difference) {
        finding.remarks.emplace_back("difference", fmt::format("up to {:.3g}, among values of up to {:.3g}",
                                                               *violation.difference, violation.scale));
    }
    finding.influence = violation.influence;
    return finding;
}

}  // namespace mlassay
