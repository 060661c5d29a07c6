#include "base/files.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/source_lines.h"
#include "base/text.h"

namespace mlassay {

std::optional<std::string> read_file(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    std::ostringstream content;
    content << file.rdbuf();
    return std::move(content).str();
}

std::vector<std::string> read_lines(const fs::path& path) {
    const std::string content = read_file(path).value_or("");
    std::vector<std::string> lines;
    for (SourceLine& line : source_lines(without_byte_order_mark(content))) lines.push_back(std::move(line.text));
    return lines;
}

void write_file(const fs::path& path, std::string_view content) {
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) throw Error("could not write {}: {}", path.string(), error.message());
    std::ofstream file(path, std::ios::binary);
    file.write(content.data(), static_cast<std::streamsize>(content.size()));
    file.close();
    if (!file) throw system_failure("write " + path.string());
}

bool is_file(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

bool is_folder(const fs::path& path) {
    std::error_code error;
    return fs::is_directory(path, error);
}

std::vector<fs::directory_entry> list_folder(const fs::path& path) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
        entries.push_back(*entry);
    }
    std::ranges::sort(entries, {},
                      [](const fs::directory_entry& entry) -> const std::string& { return entry.path().native(); });
    return entries;
}

void remove_tree(const fs::path& path) noexcept {
    std::error_code left_behind;
    fs::remove_all(path, left_behind);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
    return folder == "/" || is_within(path.native(), folder.native(), '/');
}

bool is_python_environment(const fs::path& folder) {
    // Old virtualenvs have no settings file, and `pip install --target` leaves only each package's record.
    const auto is_record = [](const fs::directory_entry& entry) { return entry.path().extension() == ".dist-info"; };
    return folder.filename() == "site-packages" || is_file(folder / "pyvenv.cfg") || is_folder(folder / "conda-meta") ||
           is_file(folder / "bin/activate_this.py") || is_file(folder / "Scripts/activate_this.py") ||
           std::ranges::count_if(list_folder(folder), is_record) > 1;
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace mlassay
