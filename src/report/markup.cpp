#include "report/markup.h"

#include <fmt/format.h>

#include <cctype>
#include <cstdint>

#include "base/text.h"

namespace mlassay {

std::string escaped(std::string_view text) {
    std::u32string safe;
    for (const char32_t letter : decode_utf8(text)) {
        const bool is_legal = letter == '\t' || letter == '\n' || (letter >= ' ' && letter < 0xD800) ||
                              (letter >= 0xE000 && letter < 0xFFFE) || (letter > 0xFFFF && letter <= 0x10FFFF);
        switch (letter) {
            case '&': safe += U"&amp;"; break;
            case '<': safe += U"&lt;"; break;
            case '>': safe += U"&gt;"; break;
            case '"': safe += U"&quot;"; break;
            case '\r': break;
            default: safe += is_legal ? letter : U'\uFFFD';
        }
    }
    return encode_utf8(safe);
}

std::string data_address(std::string_view media_type, std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string address = fmt::format("data:{};base64,", media_type);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = (bits << 8U) | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            address += i <= group.size() ? kDigits[(bits >> (18 - (6 * i))) & 63U] : '=';
    }
    return address;
}

}  // namespace mlassay
