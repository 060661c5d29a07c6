#include "worker/managed_environments.h"

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "base/toml.h"

namespace mlassay {
namespace {

/// Null where it is missing or damaged, which is for its own tool to say.
Json table_in(const fs::path& file) {
    try {
        return parse_toml(read_file(file).value_or(""), file).content;
    } catch (const Error&) {
        return {};
    }
}

fs::path users_folder(const char* variable, const char* usual) {
    const fs::path chosen = environment_variable(variable);
    return chosen.is_absolute() ? chosen : fs::path(environment_variable("HOME")) / usual;
}

fs::path with_home(const std::string& path) {
    return path.starts_with("~/") ? environment_variable("HOME") + path.substr(1) : path;
}

fs::path folder_of_poetrys_environments(const fs::path& project) {
    const std::string own_config = environment_variable("POETRY_CONFIG_DIR");
    const fs::path config =
        own_config.empty() ? users_folder("XDG_CONFIG_HOME", ".config") / "pypoetry" : fs::path(own_config);
    std::string cache = environment_variable("POETRY_CACHE_DIR");
    std::string folder = environment_variable("POETRY_VIRTUALENVS_PATH");
    for (const Json& settings : {table_in(project / "poetry.toml"), table_in(config / "config.toml")}) {
        if (cache.empty()) cache = text_member(settings, "cache-dir");
        if (folder.empty()) folder = text_member(member(settings, "virtualenvs"), "path");
    }
    if (cache.empty()) cache = users_folder("XDG_CACHE_HOME", ".cache") / "pypoetry";
    return project / with_home(replace_all(folder.empty() ? "{cache-dir}/virtualenvs" : folder, "{cache-dir}", cache));
}

/// The start of the digest of its path, in the base 64 of URLs.
std::string poetrys_mark_for(const fs::path& project) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    const std::uint64_t bits = std::stoull(sha256(fs::weakly_canonical(project).native()).substr(0, 12), nullptr, 16);
    std::string mark;
    for (unsigned digit = 8; digit-- > 0;) mark += kDigits[(bits >> (6 * digit)) % kDigits.size()];
    return mark;
}

/// The value of a key at the top of a YAML file, where it is a plain word.
std::string top_value(const std::vector<std::string>& lines, const std::string& key) {
    for (const std::string& line : lines) {
        if (!line.starts_with(key + ":")) continue;
        const std::string value = line.substr(key.size() + 1, line.find(" #") - key.size() - 1);
        return replace_all(replace_all(std::string(trim(value)), "\"", ""), "'", "");
    }
    return "";
}

}  // namespace

fs::path poetry_environment_of(const fs::path& project) {
    if (!is_file(project / "pyproject.toml")) return {};
    const fs::path folder = folder_of_poetrys_environments(project);
    const std::string mark = "-" + poetrys_mark_for(project) + "-py";
    const Json chosen = table_in(folder / "envs.toml");  // by `poetry env use`
    fs::path newest;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const std::string name = entry.path().filename();
        const std::size_t at = name.rfind(mark);
        if (at == std::string::npos) continue;
        const std::size_t version = at + mark.size();
        if (text_member(member(chosen, name.substr(0, version - 3)), "minor") == name.substr(version))
            return entry.path();
        std::error_code gone;
        if (newest.empty() || entry.last_write_time(gone) > fs::last_write_time(newest, gone)) newest = entry.path();
    }
    return newest;
}

fs::path conda_environment_of(const fs::path& project) {
    const bool has_short_name = is_file(project / "environment.yml");
    const std::vector<std::string> lines =
        read_lines(project / (has_short_name ? "environment.yml" : "environment.yaml"));
    const std::string name = top_value(lines, "name");
    if (name.empty()) return {};
    // Conda, mamba and micromamba all list each environment that they make.
    for (const std::string& listed : read_lines(fs::path(environment_variable("HOME")) / ".conda/environments.txt")) {
        const fs::path environment = trim(listed);
        if (environment.filename() == name && is_file(environment / "bin/python")) return environment;
    }
    return {};
}

}  // namespace mlassay
