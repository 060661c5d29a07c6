#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace mlassay {

using Json = nlohmann::ordered_json;

/// Never throws: bytes that are not UTF-8, as a program's output may hold, become U+FFFD.
std::string to_text(const Json& json, int indent = -1);

/// The member `key`, or null where `json` has none or is no object.
const Json& member(const Json& json, const std::string& key);

/// The member `key`, or `fallback` where it is absent or null.
template <typename T>
T member_or(const Json& json, const std::string& key, T fallback) {
    const Json& found = member(json, key);
    return found.is_null() ? std::move(fallback) : found.get<T>();
}

inline std::string text_member(const Json& json, const std::string& key) {
    return member_or<std::string>(json, key, "");
}

}  // namespace mlassay
