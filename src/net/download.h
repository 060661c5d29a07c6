#pragma once

#include <string>

#include "base/cancellation.h"
#include "base/size_limits.h"

namespace mlassay {

struct HttpOptions {
    std::string user_agent = "mlassay";
    double longest_seconds = 30;
    const Cancellation* cancellation = nullptr;
    SizeLimit largest = SizeLimits().file;
};

struct HttpReply {
    long status = 0;         // 0 where the server gave none
    double retry_after = 0;  // in seconds, where the server asked for a pause
    std::string body;
    std::string failure;  // why the body is not whole: no connection, too slow, cut off, or too large
    bool is_too_large = false;
};

/// One GET of an HTTP or HTTPS address. Throws `Error` where libcurl is not installed, and `Cancelled`.
HttpReply http_get(const std::string& address, const HttpOptions& options);

/// The body at an address. Throws `Error` for any failure.
std::string download(const std::string& address, const SizeLimit& largest);

}  // namespace mlassay
