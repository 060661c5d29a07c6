#include "worker/dotenv.h"

#include "base/text.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::size_t closing_quote(std::string_view quoted) {
    for (std::size_t at = 1; at < quoted.size(); at += quoted[at] == '\\' ? 2 : 1) {
        if (quoted[at] == quoted[0]) return at;
    }
    return kNone;
}

}  // namespace

bool is_dotenv(std::string_view file_name) {
    return (file_name.starts_with(".env") || file_name.ends_with(".env") || file_name == ".flaskenv") &&
           !is_source_file(file_name);
}

std::vector<Assignment> assignments_in(std::string_view text) {
    std::vector<Assignment> assignments;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        std::size_t used = line.size() + 1;
        if (const std::size_t sign = line.find('='); sign != kNone) {
            std::string_view name = trim(line.substr(0, sign));
            name.remove_prefix(name.find_last_of(" \t#") + 1);  // `export`
            const std::size_t start = std::min(line.find_first_not_of(" \t", sign + 1), line.size());
            // A quoted value may go on over several lines, but not in a comment.
            const std::string_view rest = (trim(line).starts_with('#') ? line : text).substr(start);
            const std::size_t end = rest.starts_with('"') || rest.starts_with('\'') ? closing_quote(rest) : kNone;
            if (end == kNone) {
                const std::string_view value = line.substr(start);
                assignments.push_back({name, trim(value.substr(0, std::min(value.find(" #"), value.find("\t#"))))});
            } else {
                assignments.push_back({name, rest.substr(1, end - 1)});
                used = start + end + 1;
            }
        }
        text.remove_prefix(std::min(used, text.size()));
    }
    return assignments;
}

}  // namespace mlassay
