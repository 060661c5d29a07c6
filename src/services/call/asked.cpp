#include "services/call/asked.h"

#include "base/text.h"

namespace mlassay {

const Json& member_at(const Json& json, const std::string& pointer) {
    const Json* found = &json;
    for (const std::string& key : split(pointer, '/')) {
        const bool is_first_item = key == "0" && found->is_array() && !found->empty();
        if (!key.empty()) found = is_first_item ? &found->front() : &member(*found, key);
    }
    return *found;
}

const Json& Asked::at(const std::string& pointer) const { return member_at(request, pointer); }

}  // namespace mlassay
