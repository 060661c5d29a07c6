#include "net/address.h"

#include <fmt/format.h>

#include <cctype>

#include "base/files.h"
#include "base/percent_encoding.h"
#include "base/text.h"

namespace mlassay {
namespace {

std::string download_base() { return environment_variable("MLASSAY_DOWNLOAD_BASE"); }

}  // namespace

std::string escape_for_address(std::string_view text) { return percent_encoded(text, ""); }

std::string with_query(std::string_view address, const Query& query) {
    std::string full(address);
    for (const auto& [key, value] : query)
        full += fmt::format("{}{}={}", full == address ? '?' : '&', escape_for_address(key), escape_for_address(value));
    return full;
}

std::string host_of(std::string_view address) {
    if (!address.starts_with("https://") && !address.starts_with("http://")) return "";
    address.remove_prefix(address.find("//") + 2);
    return std::string(address.substr(0, address.find_first_of("/?#")));
}

bool are_downloads_forbidden() { return download_base() == "none"; }

std::string rerouted(const std::string& address) {
    std::string base = download_base();
    if (base.empty()) return address;
    if (base.ends_with('/')) base.pop_back();
    return base + address.substr(address.find("//") + 2 + host_of(address).size());
}

}  // namespace mlassay
