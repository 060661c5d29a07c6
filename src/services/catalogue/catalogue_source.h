#pragma once

#include <string>
#include <string_view>

#include "base/toml.h"

namespace mlassay {

/// A catalogue file as it is written. A `path` is the dotted key of a value, by which a mistake gets its line.
class CatalogueSource {
public:
    CatalogueSource(std::string_view text, const std::string& file) : document_(parse_toml(text, file)), file_(file) {}

    [[nodiscard]] const Json& content() const { return document_.content; }
    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] int line_of(std::string path) const;

    /// Throws `Error`, as do the others.
    [[noreturn]] void fail(const std::string& path, const std::string& message) const;

    /// `keys` are words such as `name:text`.
    void check_table(const Json& table, const std::string& path, std::string_view keys) const;

    /// With the file's part in place of each `"@name"`.
    [[nodiscard]] Json with_parts(const Json& value, const std::string& path, int depth = 0) const;

    /// Likewise, with each short form of an object spelled out, and each constraint's place in it.
    [[nodiscard]] Json constraint(const Json& value, const std::string& path, int depth = 0) const;

private:
    [[nodiscard]] std::string part_named(const Json& value, const std::string& path, int depth) const;
    [[nodiscard]] Json object(const Json& fields, const std::string& path, int depth) const;

    TomlDocument document_;
    std::string file_;
    mutable std::size_t values_spelled_ = 0;
};

}  // namespace mlassay
