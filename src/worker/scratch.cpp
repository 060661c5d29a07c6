#include "worker/scratch.h"

#include <unistd.h>

#include <cstdlib>

#include "base/error.h"
#include "base/resources.h"

namespace mlassay {

Scratch::Scratch() {
    const std::string chosen = environment_variable("TMPDIR");
    const fs::path parent = is_folder(chosen) ? fs::canonical(chosen) : fs::canonical("/tmp");
    std::string pattern = parent / "mlassay-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw system_failure("make a folder in " + parent.string() + " (see TMPDIR)");
    path_ = pattern;
    try {
        for (const Resource& resource : resources()) {
            if (resource.path.starts_with("python/")) write_file(path_ / resource.path, resource.content);
        }
    } catch (const Error&) {
        remove_tree(path_);
        throw;
    }
}

std::optional<fs::path> user_cache() {
    fs::path base = environment_variable("XDG_CACHE_HOME");
    if (!base.is_absolute()) base = fs::path(environment_variable("HOME")) / ".cache";
    if (!base.is_absolute()) return std::nullopt;
    std::error_code error;
    fs::create_directories(base / "mlassay", error);
    if (error || access((base / "mlassay").c_str(), W_OK) != 0) return std::nullopt;
    return fs::canonical(base / "mlassay");
}

}  // namespace mlassay
