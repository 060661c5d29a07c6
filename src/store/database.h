#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"

struct sqlite3;

namespace mlassay {

/// An SQLite database. Every failure is an `Error` that names the file.
class Database {
public:
    using Row = std::vector<std::string>;

    explicit Database(fs::path file);

    /// Runs one statement, with a parameter for each `?`.
    std::vector<Row> execute(const std::string& sql, const std::vector<std::string>& parameters = {});

private:
    [[noreturn]] void fail() const;

    fs::path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace mlassay
