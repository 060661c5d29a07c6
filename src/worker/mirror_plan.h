#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/files.h"

namespace mlassay {

/// What a mirror holds: real folders, copies of source and small files, and links to the rest. It has
/// each notebook as Python, under the notebook's own name.
///
/// A link whose target starts with "/./" is a *stand-in* for a file or folder of data. `runner/watch/stand_ins.py`
/// shows it to the program as what it stands for, and replaces it before a write. Other links lead to environments, or
/// are the user's own.
struct MirrorPlan {
    enum class Kind : std::uint8_t { folder, copy, link, text };
    struct Entry {
        Kind kind;
        std::string content;  // of a text, or a link's target
    };

    fs::path root;
    std::map<std::string, Entry> entries;  // by relative path, so a folder comes before what it holds
};

MirrorPlan plan_mirror(const fs::path& root, const fs::path& scratch);

/// Links to what a home folder holds, so that caches can be read, and libraries can still leave new files there.
MirrorPlan plan_home(const fs::path& home);

/// Links to what `folder` holds, for a program that sees it at `seen_at`.
MirrorPlan plan_links(const fs::path& folder, const fs::path& seen_at);

inline std::string name_in(const std::string& folder, const std::string& leaf) {
    return folder.empty() ? leaf : folder + "/" + leaf;
}

}  // namespace mlassay
