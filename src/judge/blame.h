#pragma once

#include <optional>
#include <string>

#include "judge/evidence.h"
#include "judge/experiment.h"

namespace mlassay {

/// The means of finding out whose fault a failure is. Without them, any lack that might explain it is taken to.
struct Inquiry {
    Experiments* experiments = nullptr;
    Resupply resupply;
    bool was_confirmed = false;  // an earlier search showed this very failure to be the program's
};

struct OutsideCause {
    std::string reason;           // with its remedy
    bool is_provisional = false;  // a case that passes with the same lack may yet refute it
};

/// Where the machine or the sandbox caused a failure, and not the program.
std::optional<OutsideCause> outside_cause(const Evidence& evidence, const Inquiry& inquiry = {});

}  // namespace mlassay
