#include "base/json.h"

namespace mlassay {

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const Json& member(const Json& json, const std::string& key) {
    static const Json null;
    const auto found = json.find(key);
    return found == json.end() ? null : *found;
}

}  // namespace mlassay
