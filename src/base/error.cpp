#include "base/error.h"

#include <cerrno>
#include <system_error>

namespace mlassay {

Error system_failure(std::string_view doing) {
    return Error("could not {}: {}", doing, std::generic_category().message(errno));
}

}  // namespace mlassay
