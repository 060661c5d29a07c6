#pragma once

#include <span>
#include <string_view>

#include "judge/evidence.h"

namespace mlassay {

struct Kind {
    std::string_view name;
    std::string_view manual;
};

// Each kind has a file of its own, with its manual page.
extern const Kind kCrash;
extern const Kind kHang;
extern const Kind kPostcondition;

Finding crash_finding(const Evidence& evidence);
Finding hang_finding(const Evidence& evidence);
Finding postcondition_finding(const Evidence& evidence);

/// Throws `Error` for a kind that there is not.
std::string_view manual_page(std::string_view kind);

}  // namespace mlassay
