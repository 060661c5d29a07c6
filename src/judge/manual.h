#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

// Each throws `Error` for a kind of finding that there is not.

/// The kind's page of docs/findings, in Markdown.
std::string_view manual_page(std::string_view kind);
/// Its first paragraph, on one line.
std::string manual_summary(std::string_view kind);
/// The items of its last section, "What to do", each on one line.
std::vector<std::string> manual_advice(std::string_view kind);

}  // namespace mlassay
