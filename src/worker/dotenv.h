#pragma once

#include <string_view>
#include <vector>

namespace mlassay {

/// `.env`, `.env.local`, `prod.env`, `.envrc` and `.flaskenv`.
bool is_dotenv(std::string_view file_name);

/// Both point into the file's text.
struct Assignment {
    std::string_view name;
    std::string_view value;  // without its quotes
};

/// Those that are commented out too, since a program may print the whole file.
std::vector<Assignment> assignments_in(std::string_view text);

}  // namespace mlassay
