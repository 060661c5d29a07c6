#include "base/size_limits.h"

#include <fmt/format.h>

namespace mlassay {

std::string SizeLimit::text() const { return fmt::format("the limit of {} {} (--limit {}=N)", value, unit, name); }

}  // namespace mlassay
