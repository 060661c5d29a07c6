#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/json.h"

namespace mlassay {

struct TomlDocument {
    Json content;                      // a date or time becomes null
    std::map<std::string, int> lines;  // of each key, by its dotted path
};

/// Throws `Error`, with `file` and the line.
TomlDocument parse_toml(std::string_view text, const std::string& file);

}  // namespace mlassay
