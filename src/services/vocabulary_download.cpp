#include "services/vocabulary_download.h"

#include <unistd.h>

#include "base/error.h"
#include "net/download.h"
#include "services/catalogue/vocabulary_file.h"

namespace mlassay {

bool download_vocabulary(const VocabularySource& source, const fs::path& folder, const SizeLimit& largest) {
    std::string host = environment_variable("MLASSAY_DOWNLOAD_BASE");
    if (source.host.empty() || host == "none") return false;
    if (host.ends_with('/')) host.pop_back();
    const std::string address = (host.empty() ? source.host : host) + source.address;
    const std::string content = download(address, largest);

    const fs::path file = folder / source.file;
    const fs::path partial = file.parent_path() / fmt::format("{}-{}", getpid(), file.filename().string());
    std::error_code error;
    try {
        write_file(partial, content);
        read_vocabulary(partial);  // a proxy's login page must not be kept for good
        fs::rename(partial, file, error);
    } catch (const Error&) {
        const bool was_written = fs::file_size(partial, error) == content.size();
        remove_tree(partial);
        if (was_written) throw Error("{} holds no labels", address);
        throw;
    }
    if (!error) return true;
    remove_tree(partial);
    throw Error("{} can't be written: {}", file.string(), error.message());
}

}  // namespace mlassay
