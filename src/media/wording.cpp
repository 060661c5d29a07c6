#include "media/wording.h"

#include <fmt/ranges.h>

#include <cctype>

#include "base/bundled.h"
#include "base/text.h"
#include "base/toml.h"

namespace mlassay {

const Json& wording() {
    static const Json content = parse_toml(bundled("wording.toml"), "data/wording.toml").content;
    return content;
}

std::vector<std::string> phrases(const std::string& list, const std::vector<std::string>& avoid) {
    auto all = wording().at(list).get<std::vector<std::string>>();
    std::erase_if(all, [&](const std::string& phrase) { return mentions_any(phrase, avoid); });
    return all;
}

bool mentions_any(const std::string& text, const std::vector<std::string>& parts) {
    return std::ranges::any_of(parts, [&](const std::string& part) {
        return !part.empty() && contains(ascii_lower(text), ascii_lower(part));
    });
}

std::string plain_words(std::string_view text) {
    std::string plain = ascii_lower(std::string(text));
    std::ranges::replace_if(
        plain, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0 && byte != '\''; }, ' ');
    return fmt::format("{}", fmt::join(split_words(plain), " "));
}

}  // namespace mlassay
