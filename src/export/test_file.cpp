#include "export/test_file.h"

#include <fmt/ranges.h>

#include <cctype>

#include "base/sha256.h"
#include "base/text.h"
#include "model/display.h"

namespace mlassay {
namespace {

constexpr std::size_t kLongestComment = 112;

std::string folder_literal(const std::string& folder) { return python_literal(folder.empty() ? "." : folder); }

/// Any other import may run the project's code, so it stands in the test's body, which only the sandbox runs.
bool is_safe_for_pytest(const std::string& import) { return import.starts_with("from mlassay.testing import "); }

/// With one statement for each module that names are taken from.
std::vector<std::string> joined(const std::set<std::string>& imports) {
    constexpr std::string_view kImport = " import ";
    std::vector<std::string> statements;
    std::map<std::string, std::vector<std::string>> names;
    for (const std::string& statement : imports) {
        const std::size_t at = statement.find(kImport);
        if (at == std::string::npos) statements.push_back(statement);
        if (at != std::string::npos) names[statement.substr(0, at)].push_back(statement.substr(at + kImport.size()));
    }
    for (const auto& [start, taken] : names)
        statements.push_back(fmt::format("{} import {}", start, fmt::join(taken, ", ")));
    return statements;
}

std::string header_of(const TestFile& file) {
    std::set<std::string> imports;
    bool has_case = false;
    for (const TestFunction& test : file.tests) {
        std::ranges::copy_if(test.imports, std::inserter(imports, imports.end()), is_safe_for_pytest);
        if (test.cases.empty()) imports.insert("from mlassay.testing import confined");
        has_case |= !test.cases.empty();
    }
    const std::string text =
        fmt::format("\"\"\"{}\"\"\"\n\n{}{}\n", file.purpose, has_case ? "from pathlib import Path\n\n" : "",
                    fmt::join(joined(imports), "\n"));
    return has_case ? text + "\nCASES = Path(__file__).parent / \"cases\"\n" : text;
}

std::string own_imports_of(const TestFunction& test) {
    std::set<std::string> imports(test.imports.begin(), test.imports.end());
    std::erase_if(imports, is_safe_for_pytest);
    return imports.empty() ? "" : fmt::format("    {}\n\n", fmt::join(joined(imports), "\n    "));
}

}  // namespace

std::string Confinement::decorator(const fs::path& project) const {
    std::string text = "@confined(project=" + folder_literal(project.lexically_normal());
    if (search_path != std::vector<std::string>{""}) {
        std::vector<std::string> folders;
        std::ranges::transform(search_path, std::back_inserter(folders), folder_literal);
        text += fmt::format(", search_path=[{}]", fmt::join(folders, ", "));
    }
    if (!folder.empty()) text += ", folder=" + folder_literal(folder);
    if (memory) text += fmt::format(", memory={}", *memory);
    if (seconds) text += fmt::format(", seconds={:g}", *seconds);
    return text + ")";
}

std::map<std::string, std::string> TestFile::files(const fs::path& project) const {
    std::map<std::string, std::string> all;
    std::string text = header_of(*this);
    for (const TestFunction& test : tests) {
        text += fmt::format("\n\n{}def {}():\n", test.cases.empty() ? confinement.decorator(project) + "\n" : "",
                            test.name);
        for (const std::string& comment : test.comments)
            text += fmt::format("    # {}\n", trim(printable(abbreviate(comment, kLongestComment))));
        text += own_imports_of(test);
        for (const std::string& line : test.body) text += fmt::format("    {}\n", line);
        for (auto [file, stored] : test.cases) {
            stored["project"] = (".." / project).lexically_normal().string();
            // The routes to the user's own services are long, and the same for every case.
            if (stored.contains("routes")) {
                const std::string routes = to_text(stored.at("routes")) + "\n";
                stored["routes"] = fmt::format("routes-{}.json", sha256(routes).substr(0, 8));
                all["cases/" + text_member(stored, "routes")] = routes;
            }
            all["cases/" + file] = to_text(stored, 1) + "\n";
        }
    }
    all[name] = std::move(text);
    return all;
}

std::string as_identifier(std::string_view text) {
    constexpr std::size_t kLongest = 80;
    std::string name;
    unsigned char last = ' ';
    for (const char letter : text.substr(0, kLongest)) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool starts_word = std::isalnum(last) == 0 || (std::isupper(byte) != 0 && std::islower(last) != 0);
        if (std::isalnum(byte) != 0) name += (starts_word && !name.empty() ? "_" : "") + std::string(1, letter);
        last = byte;
    }
    return name.empty() ? "it" : ascii_lower(name);
}

}  // namespace mlassay
