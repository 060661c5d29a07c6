#pragma once

#include <string>

#include "judge/blame.h"

namespace mlassay {

Verdict judge(const Evidence& evidence, const Inquiry& inquiry = {});

/// Why a target is blocked, where the trace is that of importing its module.
std::string import_failure_reason(const Evidence& evidence);

}  // namespace mlassay
