#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/json.h"

namespace mlassay {

struct TestFunction {
    std::string name;
    std::vector<std::string> comments;  // anyone's text
    std::vector<std::string> imports;   // statements
    std::vector<std::string> body;
    std::map<std::string, Json> cases;  // the files that it replays, by their name in `cases/`
};

/// The arguments of `mlassay.testing.confined`. Folders are within the project.
struct Confinement {
    std::vector<std::string> search_path;
    std::string folder;
    std::optional<std::size_t> memory;  // megabytes
    std::optional<double> seconds;

    /// The line above a plain test. `project` leads from the folder of the tests to the project.
    [[nodiscard]] std::string decorator(const fs::path& project) const;
};

/// A module of exported tests.
struct TestFile {
    std::string name;
    std::string purpose;      // one sentence of mlassay's own
    Confinement confinement;  // of its plain calls
    std::vector<TestFunction> tests;

    /// It and its cases, by their path from the folder of the tests. `project` leads from there to the project.
    [[nodiscard]] std::map<std::string, std::string> files(const fs::path& project) const;
};

/// Lower case, with `_` between the words.
std::string as_identifier(std::string_view text);

}  // namespace mlassay
