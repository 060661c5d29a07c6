#include "worker/interpreter.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "worker/managed_environments.h"

namespace mlassay {
namespace {

bool is_program(const fs::path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

std::optional<Interpreter> interpreter_of(const fs::path& environment, std::string origin) {
    if (environment.empty() || !is_program(environment / "bin/python")) return std::nullopt;
    return Interpreter{fs::absolute(environment / "bin/python"), std::move(origin)};
}

/// Its `.venv`, the one that its files name, or else the only environment in it.
std::optional<Interpreter> interpreter_in(const fs::path& folder) {
    const std::string of_uv = environment_variable("UV_PROJECT_ENVIRONMENT");
    if (!of_uv.empty() && is_file(folder / "pyproject.toml")) {
        if (auto found = interpreter_of(folder / of_uv, "the project's uv environment")) return found;
    }
    if (auto found = interpreter_of(folder / ".venv", "the project's environment")) return found;
    if (auto found = interpreter_of(poetry_environment_of(folder), "the project's Poetry environment")) return found;
    if (auto found = interpreter_of(conda_environment_of(folder), "the project's conda environment")) return found;
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        std::error_code error;
        if (entry.is_directory(error) && is_program(entry.path() / "bin/python") && is_python_environment(entry.path()))
            found.push_back(entry.path());
    }
    return found.size() == 1 ? interpreter_of(found[0], "the project's environment") : std::nullopt;
}

/// The members of a workspace share the environment at its top. A folder that merely lies above the project, such as
/// /tmp, may be anybody's.
std::optional<Interpreter> interpreter_around(const fs::path& project) {
    const fs::path home = environment_variable("HOME");
    for (fs::path folder = project; folder == project || (folder.has_filename() && folder != home);
         folder = folder.parent_path()) {
        std::error_code error;
        const bool is_related = folder == project || folder == fs::current_path(error) ||
                                is_file(folder / "pyproject.toml") || fs::exists(folder / ".git", error);
        if (auto found = is_related ? interpreter_in(folder) : std::nullopt) return found;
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

Interpreter find_interpreter(const std::string& requested, const fs::path& project) {
    if (!requested.empty()) {
        if (const auto found = find_command(is_folder(requested) ? requested + "/bin/python" : requested))
            return {*found, ""};
        throw Error("there is no interpreter `{}`: give --python the path of one, such as .venv/bin/python", requested);
    }
    if (auto found = interpreter_of(environment_variable("VIRTUAL_ENV"), "the active environment")) return *found;
    // Conda's installer makes its base active in every shell, which says nothing of this project.
    const auto of_conda = interpreter_of(environment_variable("CONDA_PREFIX"), "the active conda environment");
    if (of_conda && environment_variable("CONDA_DEFAULT_ENV") != "base") return *of_conda;
    if (auto found = interpreter_around(project)) return *found;
    if (of_conda) return *of_conda;
    if (const auto found = find_command("python3")) return {*found, "python3, since the project has no environment"};
    throw Error("found no Python: activate the project's environment, or name its interpreter with --python");
}

}  // namespace mlassay
