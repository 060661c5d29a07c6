#include "judge/kinds.h"

namespace mlassay {

Finding rejected_request_finding(const Evidence& evidence, const Rejection& rejection) {
    const Place place = rejection.site.file.empty() ? evidence.target.place() : rejection.site;
    Finding finding = start_finding(evidence, kRejectedRequest, {place, ""}, rejection.rule, Pin::line);
    finding.title = "a request in " + finding.frame.function + " that the service refuses";
    finding.message = rejection.message;
    finding.callers.clear();
    for (const Place& caller : rejection.callers)
        finding.callers.push_back({caller, evidence.function_at({caller, ""})});
    return finding;
}

}  // namespace mlassay
