#include "scan/source_kinds.h"

#include <fstream>

#include "base/text.h"

namespace mlassay {

bool is_test_or_build_file(const fs::path& file) {
    const std::string name = file.filename();
    const bool in_tests =
        std::any_of(file.begin(), file.end(), [](const fs::path& part) { return part == "tests" || part == "test"; });
    return in_tests || name.starts_with("test_") || name.ends_with("_test.py") ||
           is_one_of(name, {"conftest.py", "setup.py", "noxfile.py", "conf.py"});
}

std::vector<std::string> apparent_imports(const Index& index, const Outline& file) {
    constexpr std::streamsize kStart = 100'000;  // its size may be why it was not read
    std::string text(kStart, '\0');
    text.resize(static_cast<std::size_t>(std::ifstream(index.root() / file.file).read(text.data(), kStart).gcount()));
    std::vector<std::string> modules;
    for (const std::string& line : split(replace_all(text, "\xEF\xBB\xBF", ""), '\n')) {
        const std::vector<std::string> words = split_words(replace_all(line, ",", " "));
        if (words.size() > 1 && words[0] == "import") modules.insert(modules.end(), words.begin() + 1, words.end());
        if (words.size() > 3 && words[0] == "from" && words[2] == "import")
            modules.push_back(words[1] + "." + words[3]);
    }
    return modules;
}

bool seems_annotated(const Index& index, const Outline& file) {
    const auto is_annotations = [](const std::string& module) {
        return is_one_of(first_part(module), {"mlassay", "annotest"});
    };
    const auto annotates_it = [&](const auto& entry) {
        const Outline& other = entry.second;
        const auto loads_it = [&](const Import& one) { return has(index.imported_by(other, one.loads), &file); };
        return (!other.applications.empty() || other.has_indirect_annotations) &&
               std::ranges::any_of(other.imports, loads_it);
    };
    return std::ranges::any_of(apparent_imports(index, file), is_annotations) ||
           std::ranges::any_of(index.outlines(), annotates_it);
}

}  // namespace mlassay
