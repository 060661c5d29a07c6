#include "base/json_text.h"

namespace mlassay {

bool is_too_deep(std::string_view json_text) {
    constexpr int kDeepest = 200;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < json_text.size(); ++at) {
        const char letter = json_text[at];
        if (letter == '\\') ++at;
        if (letter == '"') is_quoted = !is_quoted;
        if (is_quoted) continue;
        if (letter == ']' || letter == '}') --depth;
        if ((letter == '[' || letter == '{') && ++depth > kDeepest) return true;
    }
    return false;
}

Json parse_shallow_json(std::string_view text) {
    return is_too_deep(text) ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
}

}  // namespace mlassay
