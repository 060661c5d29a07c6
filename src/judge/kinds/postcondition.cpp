#include "judge/kinds.h"

namespace mlassay {

Finding postcondition_finding(const Evidence& evidence) {
    Finding finding = start_finding(evidence, kPostcondition, {evidence.trace.condition, ""}, "", Pin::line);
    finding.title = "a wrong result from " + evidence.target.qualified_name;
    finding.message = "the result breaks this condition";
    if (!evidence.trace.broken_hint.empty()) finding.message = evidence.trace.broken_hint;
    if (!evidence.trace.exceptions.empty())
        finding.message = "on this result, the condition raised " + summary_of(evidence.trace.exceptions[0]);
    return finding;
}

}  // namespace mlassay
