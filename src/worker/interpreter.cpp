#include "worker/interpreter.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

bool is_program(const fs::path& path) { return is_file(path) && access(path.c_str(), X_OK) == 0; }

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
    for (const std::string& environment :
         {environment_variable("VIRTUAL_ENV"), environment_variable("CONDA_PREFIX"), (project / ".venv").string()}) {
        if (!environment.empty() && is_program(environment + "/bin/python"))
            return fs::absolute(environment + "/bin/python");
    }
    if (const auto found = find_command("python3")) return *found;
    throw Error("found no Python: activate the project's environment, or name its interpreter with --python");
}

}  // namespace mlassay
