#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// Finds the parts of a JSON text without reading them, so that one part can be replaced and the rest kept to the byte.
// A notebook's outputs are passed over this way too: they are large, and may hold a `NaN` that no JSON parser takes.
namespace mlassay {

/// The views lie within the given one. Both throw `Error` where it is cut off, or is no object or list.
std::map<std::string, std::string_view> json_members(std::string_view object);
std::vector<std::string_view> json_items(std::string_view list);

}  // namespace mlassay
