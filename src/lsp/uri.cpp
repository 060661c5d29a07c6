#include "lsp/uri.h"

#include <fmt/format.h>

#include <cctype>

#include "base/percent_encoding.h"
#include "base/text.h"

namespace mlassay::lsp {
namespace {

bool is_escape(std::string_view text) {
    const auto is_digit = [&](std::size_t at) { return std::isxdigit(static_cast<unsigned char>(text[at])) != 0; };
    return text.size() >= 3 && text[0] == '%' && is_digit(1) && is_digit(2);
}

}  // namespace

std::optional<fs::path> path_of(std::string_view uri) {
    constexpr int kHexadecimal = 16;
    if (ascii_lower(std::string(uri.substr(0, 5))) != "file:") return std::nullopt;
    uri.remove_prefix(5);
    for (const std::string_view host : {"//localhost/", "///"}) {
        if (uri.starts_with(host)) uri.remove_prefix(host.size() - 1);
    }
    if (!uri.starts_with('/') || uri.starts_with("//")) return std::nullopt;
    std::string bytes;
    for (; !uri.empty(); uri.remove_prefix(is_escape(uri) ? 3 : 1))
        bytes += is_escape(uri) ? static_cast<char>(std::stoi(std::string(uri.substr(1, 2)), nullptr, kHexadecimal))
                                : uri[0];
    if (has(bytes, '\0')) return std::nullopt;
    const fs::path path = fs::path(bytes).lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

std::string uri_of(const fs::path& path) { return "file://" + percent_encoded(path.native()); }

}  // namespace mlassay::lsp
