#include "base/replace_file.h"

#include "base/error.h"
#include "base/text.h"

namespace mlassay {

void replace_file(const fs::path& link, const std::string& content) {
    // A pipe, a device, or one of the process's own descriptors.
    if ((fs::exists(link) && !is_file(link)) || is_one_of(link.parent_path().native(), {"/dev", "/dev/fd"})) {
        write_file(link, content);
        return;
    }
    const fs::path file = fs::weakly_canonical(link);
    const fs::path fresh = file.parent_path() / ("." + file.filename().string() + ".mlassay");
    std::error_code error;
    try {
        write_file(fresh, content);
    } catch (const Error& failure) {
        remove_tree(fresh);
        throw Error("{}", replace_all(failure.what(), fresh.string(), file.string()));
    }
    if (is_file(file)) fs::permissions(fresh, fs::status(file).permissions(), error);
    if (!error) fs::rename(fresh, file, error);
    if (!error) return;
    remove_tree(fresh);
    throw Error("{} can't be written: {}", file.string(), error.message());
}

}  // namespace mlassay
