#include "judge/kinds.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "judge/accuracy_kinds.h"
#include "judge/network_kinds.h"

namespace mlassay {

std::string_view manual_page(std::string_view kind) {
    std::vector<std::string_view> names;
    for (const Kind& known : {kCrash, kHang, kPostcondition, kNonFinite, kSilentBroadcast, kDeadBranch, kUnknownLabel,
                              kLowRecall, kPoorThreshold, kWastefulCall}) {
        if (known.name == kind) return known.manual;
        names.push_back(known.name);
    }
    throw Error("there is no kind of finding called `{}`: the kinds are {}", kind, fmt::join(names, ", "));
}

}  // namespace mlassay
