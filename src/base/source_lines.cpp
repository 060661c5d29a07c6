#include "base/source_lines.h"

namespace mlassay {

std::vector<SourceLine> source_lines(std::string_view content) {
    std::vector<SourceLine> lines;
    while (!content.empty()) {
        SourceLine& line = lines.emplace_back();
        line.text = content.substr(0, content.find_first_of("\r\n"));
        content.remove_prefix(line.text.size());
        line.end = content.substr(0, content.starts_with("\r\n") ? 2 : 1);
        content.remove_prefix(line.end.size());
    }
    return lines;
}

}  // namespace mlassay
