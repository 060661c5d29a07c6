#include "examine/causes.h"

#include <algorithm>
#include <utility>

namespace mlassay {
namespace {

constexpr std::string_view kAlsoFails = "also fails at";

}  // namespace

void fold_causes(std::vector<Finding>& findings) {
    std::vector<Finding> kept;
    for (Finding& finding : findings) {
        const auto first = std::ranges::find_if(kept, [&](const Finding& other) {
            return !finding.cause.empty() && other.cause == finding.cause && other.severity == finding.severity;
        });
        if (first == kept.end()) {
            kept.push_back(std::move(finding));
            continue;
        }
        if (first->remarks.empty() || first->remarks.back().first != kAlsoFails)
            first->remarks.emplace_back(kAlsoFails, "");
        std::string& places = first->remarks.back().second;
        places += (places.empty() ? "" : ", ") + finding.frame.place.text();
        first->others.push_back(std::move(finding));
    }
    findings = std::move(kept);
}

void unfold_causes(std::vector<Finding>& findings) {
    std::vector<Finding> all;
    for (Finding& finding : findings) {
        std::erase_if(finding.remarks, [](const auto& remark) { return remark.first == kAlsoFails; });
        for (Finding& other : std::exchange(finding.others, {}))
            (other.id == finding.id ? finding.others : all).push_back(std::move(other));
        all.push_back(std::move(finding));
    }
    findings = std::move(all);
}

}  // namespace mlassay
