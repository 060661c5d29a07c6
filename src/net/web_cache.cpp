#include "net/web_cache.h"

#include <unistd.h>

#include <thread>

#include "base/error.h"
#include "base/json.h"
#include "base/sha256.h"

namespace mlassay {

// The number is the format's version, so that releases with different ones don't read each other's entries.
WebCache::WebCache(const fs::path& folder) : folder_(folder.empty() ? folder : folder / "downloads-1") {}

std::optional<std::string> WebCache::find(const std::string& address) const {
    if (folder_.empty()) return std::nullopt;
    const std::string key = sha256(address);
    const Json about = Json::parse(read_file(folder_ / (key + ".json")).value_or(""), nullptr, false);
    std::optional<std::string> body = read_file(folder_ / key);
    if (!body || member(about, "sha256") != sha256(*body)) return std::nullopt;
    return body;
}

void WebCache::keep(const std::string& address, std::string_view body, const Credit& credit) const {
    if (folder_.empty()) return;
    const std::string key = sha256(address);
    const Json about{
        {"address", address}, {"source", credit.source}, {"licence", credit.licence}, {"sha256", sha256(body)}};
    write_whole_file(folder_ / key, body);
    write_whole_file(folder_ / (key + ".json"), to_text(about, 2));
}

void write_whole_file(const fs::path& path, std::string_view content) {
    const std::size_t thread = std::hash<std::thread::id>()(std::this_thread::get_id());
    const fs::path partial = fmt::format("{}.{}-{}.part", path.string(), getpid(), thread);
    try {
        write_file(partial, content);
        std::error_code error;
        fs::rename(partial, path, error);
        if (error) throw Error("{} can't be written: {}", path.string(), error.message());
    } catch (const Error&) {
        remove_tree(partial);
        throw;
    }
}

}  // namespace mlassay
