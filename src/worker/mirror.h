#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/descriptor.h"
#include "base/files.h"

namespace mlassay {

/// What a mirror of the project holds: real folders, copies of source and small files, and links to the rest.
/// Environments and very large folders without source are linked whole, and so can't be written to.
struct MirrorPlan {
    enum class Kind : std::uint8_t { folder, copy, link };
    struct Entry {
        Kind kind;
        fs::path link_target;
    };

    fs::path root;
    std::map<std::string, Entry> entries;  // by relative path, so a folder comes before what it holds
};

MirrorPlan plan_mirror(const fs::path& root, const fs::path& scratch);

/// Links to what a home folder holds, so that caches can be read, and libraries can still leave new files there.
MirrorPlan plan_home(const fs::path& home);

/// The scratch copy of the project in which the program runs, and may change whatever it likes.
class Mirror {
public:
    Mirror(const MirrorPlan& plan, fs::path place);

    [[nodiscard]] const fs::path& path() const { return place_; }

    /// What has changed so far, at import, must stay for as long as that process lives.
    void keep_changes();
    /// Undoes all but the kept changes. Nearly free where there are none, and then false.
    bool undo_case();
    void undo_all();

private:
    struct Stamp {
        std::uint64_t inode;
        std::int64_t size;
        std::int64_t modified;
        bool operator==(const Stamp&) const = default;
    };

    bool may_have_changed();
    void find_changes(const std::string& folder, std::vector<std::string>& changed) const;
    void restore();
    void create(const std::string& name, const MirrorPlan::Entry& entry);
    void watch(const std::string& folder);
    [[nodiscard]] std::optional<Stamp> stamp_of(const std::string& name) const;

    const MirrorPlan& plan_;
    fs::path place_;
    std::map<std::string, Stamp> stamps_;
    std::set<std::string> kept_;
    Descriptor notifier_;  // closed where changes can't be watched, and must be looked for
};

}  // namespace mlassay
