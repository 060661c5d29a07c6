#include "judge/checks.h"

#include <algorithm>

namespace mlassay {

const Check* check_named(std::string_view name) {
    const auto* found = std::ranges::find(kChecks, name, &Check::name);
    return found == kChecks.end() ? nullptr : found;
}

}  // namespace mlassay
