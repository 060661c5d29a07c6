#include "worker/interpreter.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

bool is_program(const fs::path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

/// Its `.venv`, or else the only environment in it.
std::optional<fs::path> interpreter_in(const fs::path& folder) {
    if (is_program(folder / ".venv/bin/python")) return folder / ".venv/bin/python";
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        std::error_code error;
        if (entry.is_directory(error) && is_program(entry.path() / "bin/python") && is_python_environment(entry.path()))
            found.push_back(entry.path() / "bin/python");
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

/// The members of a workspace share the environment at its top. A folder that merely lies above the project, such as
/// /tmp, may be anybody's.
std::optional<fs::path> interpreter_around(const fs::path& project) {
    const fs::path home = environment_variable("HOME");
    for (fs::path folder = project; folder == project || (folder.has_filename() && folder != home);
         folder = folder.parent_path()) {
        std::error_code error;
        const bool is_related = folder == project || folder == fs::current_path(error) ||
                                is_file(folder / "pyproject.toml") || fs::exists(folder / ".git", error);
        if (std::optional<fs::path> found = is_related ? interpreter_in(folder) : std::nullopt) return found;
        if (is_folder(folder / ".git") || !folder.has_filename()) break;
    }
    return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_command(const std::string& command) {
    if (contains(command, "/")) return is_program(command) ? std::optional(fs::absolute(command)) : std::nullopt;
    for (const std::string& folder : split(environment_variable("PATH"), ':')) {
        if (!folder.empty() && is_program(fs::path(folder) / command)) return fs::absolute(fs::path(folder) / command);
    }
    return std::nullopt;
}

fs::path find_interpreter(const std::string& requested, const fs::path& project) {
    if (!requested.empty()) {
        if (const auto found = find_command(is_folder(requested) ? requested + "/bin/python" : requested))
            return *found;
        throw Error("there is no interpreter `{}`: give --python the path of one, such as .venv/bin/python", requested);
    }
    for (const std::string& environment : {environment_variable("VIRTUAL_ENV"), environment_variable("CONDA_PREFIX")}) {
        if (!environment.empty() && is_program(environment + "/bin/python"))
            return fs::absolute(environment + "/bin/python");
    }
    if (const auto found = interpreter_around(project)) return fs::absolute(*found);
    if (const auto found = find_command("python3")) return *found;
    throw Error("found no Python: activate the project's environment, or name its interpreter with --python");
}

}  // namespace mlassay
