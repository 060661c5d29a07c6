#pragma once

#include <string>

namespace mlassay {

/// The body at an HTTP or HTTPS address, of at most 20 MB. Throws `Error`, also where libcurl is not installed.
std::string download(const std::string& address);

}  // namespace mlassay
