#include "base/percent_encoding.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {

std::string percent_encoded(std::string_view text, std::string_view kept) {
    constexpr std::string_view kUnreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
    std::string encoded;
    for (const char byte : text) {
        const bool is_plain = has(kUnreserved, byte) || has(kept, byte);
        encoded += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return encoded;
}

}  // namespace mlassay
