#include "worker/stack_dump.h"

#include <charconv>

#include "base/text.h"

namespace mlassay {
namespace {

/// The dump spells every character outside ASCII as `\xe9`, `\u4e2d` or `\U0001f600`.
std::string unescape(std::string_view text) {
    std::u32string letters;
    while (!text.empty()) {
        std::size_t digits = 0;
        if (text.starts_with("\\x")) digits = 2;
        if (text.starts_with("\\u")) digits = 4;
        if (text.starts_with("\\U")) digits = 8;
        std::uint32_t code = 0;
        const bool is_escape =
            digits > 0 && text.size() >= digits + 2 &&
            std::from_chars(text.data() + 2, text.data() + 2 + digits, code, 16).ptr == text.data() + 2 + digits &&
            code <= 0x10FFFF;
        letters.push_back(is_escape ? code : static_cast<unsigned char>(text[0]));
        text.remove_prefix(is_escape ? digits + 2 : 1);
    }
    return encode_utf8(letters);
}

}  // namespace

std::vector<Frame> read_stack_dump(std::string_view dump) {
    constexpr std::string_view kStart = "  File \"";
    constexpr std::string_view kMiddle = "\", line ";
    constexpr std::string_view kBeforeFunction = " in ";
    std::vector<Frame> frames;
    for (const std::string& line : split(dump, '\n')) {
        if (contains(line, "(most recent call first)") && !contains(line, "C stack")) frames.clear();
        const std::size_t middle = line.rfind(kMiddle);
        const std::size_t end = line.find(kBeforeFunction, middle);
        if (!line.starts_with(kStart) || end == std::string::npos) continue;
        Frame frame{{unescape(line.substr(kStart.size(), middle - kStart.size())), 0},
                    unescape(line.substr(end + kBeforeFunction.size()))};
        std::from_chars(line.data() + middle + kMiddle.size(), line.data() + end, frame.place.line);
        frames.insert(frames.begin(), std::move(frame));
    }
    return frames;
}

}  // namespace mlassay
