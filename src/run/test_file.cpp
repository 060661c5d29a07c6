#include "run/test_file.h"

#include <fmt/ranges.h>

#include <cctype>

#include "base/sha256.h"
#include "base/text.h"
#include "model/display.h"

namespace mlassay {
namespace {

constexpr std::size_t kLongestComment = 112;

std::string folder_expression(const fs::path& relative) {
    std::size_t up = 0;
    fs::path down;
    for (const fs::path& part : relative.lexically_normal()) {
        if (part == "..") ++up;
        if (part != ".." && part != "." && !part.empty()) down /= part;
    }
    const std::string start = fmt::format("Path(__file__).resolve().parents[{}]", up);
    return down.empty() ? start : start + " / " + python_literal(down.string());
}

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

std::string header_of(const TestFile& file, const fs::path& project) {
    std::set<std::string> imports;
    bool has_call = false;
    bool has_case = false;
    for (const TestFunction& test : file.tests) {
        imports.insert(test.imports.begin(), test.imports.end());
        (test.cases.empty() ? has_call : has_case) = true;
    }
    std::string text =
        fmt::format("\"\"\"{}\"\"\"\n\n{}from pathlib import Path\n\n", file.purpose, has_call ? "import sys\n" : "");
    for (std::size_t i = file.search_path.size(); i > 0 && has_call; --i)
        text += fmt::format("sys.path.insert(0, str({}))\n{}", folder_expression(project / file.search_path[i - 1]),
                            i == 1 ? "\n" : "");
    text += fmt::format("{}\n", fmt::join(joined(imports), "\n"));
    return has_case ? text + "\nCASES = Path(__file__).parent / \"cases\"\n" : text;
}

}  // namespace

std::map<std::string, std::string> TestFile::files(const fs::path& project) const {
    std::map<std::string, std::string> all;
    std::string text = header_of(*this, project);
    for (const TestFunction& test : tests) {
        text += fmt::format("\n\ndef {}():\n", test.name);
        for (const std::string& comment : test.comments)
            text += fmt::format("    # {}\n", trim(printable(abbreviate(comment, kLongestComment))));
        for (const std::string& line : test.body) text += fmt::format("    {}\n", line);
        for (auto [file, stored] : test.cases) {
            stored["project"] = (".." / project).lexically_normal().string();
            // The catalogue's routes are long, and the same for every case.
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
