#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mlassay {

using Query = std::map<std::string, std::string>;

/// Escapes all that has a meaning in an address.
std::string escape_for_address(std::string_view text);
std::string with_query(std::string_view address, const Query& query);

/// Empty unless it is an HTTP or HTTPS address.
std::string host_of(std::string_view address);

/// Whether `MLASSAY_DOWNLOAD_BASE` is `none`.
bool are_downloads_forbidden();
/// With `MLASSAY_DOWNLOAD_BASE`, where that is set, in place of the scheme and the host.
std::string rerouted(const std::string& address);

}  // namespace mlassay
