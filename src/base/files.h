#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

namespace fs = std::filesystem;

std::optional<std::string> read_file(const fs::path& path);

/// Without line ends or a byte-order mark. A file that can't be read has no lines.
std::vector<std::string> read_lines(const fs::path& path);

/// Makes the file's folder too. Throws `Error`.
void write_file(const fs::path& path, std::string_view content);

/// These answer false, and nothing, where the file system refuses to say.
bool is_file(const fs::path& path);
bool is_folder(const fs::path& path);
/// Sorted by name.
std::vector<fs::directory_entry> list_folder(const fs::path& path);

void remove_tree(const fs::path& path) noexcept;

/// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_inside(const fs::path& path, const fs::path& folder);

bool is_python_environment(const fs::path& folder);

/// Empty where the variable is unset.
std::string environment_variable(const char* name);

}  // namespace mlassay
