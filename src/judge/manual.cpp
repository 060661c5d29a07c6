#include "judge/manual.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/resources.h"
#include "base/text.h"
#include "judge/kinds/table.h"

namespace mlassay {

std::string_view manual_page(std::string_view kind) {
    const std::string path = fmt::format("docs/findings/{}", kind_named(kind).page);
    for (const Resource& resource : resources()) {
        if (resource.path == path) return resource.content;
    }
    throw Error("mlassay was built without {}", path);
}

std::string manual_summary(std::string_view kind) {
    const std::string_view page = manual_page(kind);
    const std::size_t after_heading = page.find("\n\n") + 2;
    return replace_all(std::string(page.substr(after_heading, page.find("\n\n", after_heading) - after_heading)), "\n",
                       " ");
}

std::vector<std::string> manual_advice(std::string_view kind) {
    const std::string_view page = manual_page(kind);
    std::vector<std::string> items;
    for (const std::string& line : split(page.substr(page.rfind("\n## ")), '\n')) {
        if (line.starts_with("- ")) items.push_back(line.substr(2));
        if (line.starts_with("  ") && !items.empty()) items.back() += line.substr(1);
    }
    return items;
}

}  // namespace mlassay
